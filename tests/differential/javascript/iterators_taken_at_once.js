const map = new Map(Array.from({ length: 50 }, (_, at) => [at, at * at]));
const values = map.values();
values.next();
const [second, third] = values;
map.delete(3);
map.set(99, -1);
const rest = [...values];
console.log(second, third, rest.length, rest[0], rest.at(-1), [...values].length, values.next().done);

const keys = map.keys();
for (const key of keys) if (key === 5) break;
console.log(keys.next().value, Math.max(...keys));

const growing = new Set([1]);
const seen = growing.values();
for (const item of seen) if (item < 40) growing.add(item + 1);
console.log(growing.size);

const entries = ["a", "b", "c"].entries();
console.log(entries.next().value, Array.from(entries), new Map(entries).size);
const [first] = map.entries();
for (const [key, value] of map.entries()) if (key === 2) console.log(first, value);
for (const [key, value] of growing.entries()) if (key === 2) console.log(value);
