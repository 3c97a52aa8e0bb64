const bytes = new Uint8Array(2), shorts = new Int16Array([40000]).fill(70000);
bytes[0] = 300; bytes[1]--; bytes[5] = 1;
console.log(bytes, shorts, new Error("a", { cause: 1 }).cause, (1234.5).toLocaleString("en-US"), (1000).toLocaleString("en-US"));
function* counted() { yield 1; return 3; }
const steps = counted();
console.log(steps.next(), steps.next(), steps.next());
console.log(JSON.stringify({ b: 2, get a() { return 1; } }), Object.keys({ [Symbol("k")]: 1 }), `${new Date("x")}`);
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: null });
