const a = Array.from({ length: 50 }, (_, i) => i * i);
const m = new Map(a.map((x) => [x, -x]));
const keys = m.keys(), pairs = a.entries(), items = new Set(a).values();
console.log(keys.next().value, keys.next().value, pairs.next().value, items.next(), [...keys].length, keys.next().done);
for (const [i, x] of a.entries()) if (x > 100) { console.log(i); break; }
const total = (numbers) => { let sum = 0; for (const x of numbers) sum += x; return sum; };
console.log(total(m.values()), total(a.keys()), Math.max(...m.keys()), Array.from(pairs).length);
let text = '';
for (let i = 0; i < 200; i++) text = `${text}${i},`;
console.log(text.length, `${text}!`.slice(-9), `${text}?`.slice(-9));
