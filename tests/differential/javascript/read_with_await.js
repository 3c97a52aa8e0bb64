const reader = require("node:readline").createInterface({ input: process.stdin });
const ask = () => new Promise(resolve => reader.question("", resolve));
async function main() {
  const line = await ask();
  reader.close();
  return line.split(" ").map(Number);
}
main().then(numbers => console.log(numbers)).catch(console.error);
