const readline = require("readline");
const reader = readline.createInterface({ input: process.stdin });
reader.on("line", line => lines.push(line)).on("close", () => console.log(lines));
const lines = [];
console.log("first");
