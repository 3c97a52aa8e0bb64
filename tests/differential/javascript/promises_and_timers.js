const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
async function worker(name, ms) {
  for (let i = 0; i < 2; i++) console.log(name, i + (await sleep(ms, 10)));
  return name;
}
async function main() {
  console.log(await Promise.all([worker("slow", 100), worker("quick", 30)]));
  try { await Promise.reject(new Error("no")); } catch (error) { console.log(error.message); } finally { console.log("after"); }
  console.log(await Promise.race([sleep(40, "a"), sleep(1, "b")]), await Promise.allSettled([1, Promise.reject(2)]));
  let ticks = 0;
  const timer = setInterval(() => { console.log("tick"); if (++ticks == 2) clearInterval(timer); }, 5);
}
setTimeout(() => console.log("timer"));
Promise.resolve(1).then((x) => { throw x; }).catch((x) => console.log("caught", x)).finally(() => console.log("end"));
console.log(main(), (async () => 5)());
