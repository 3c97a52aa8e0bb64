const x = 1, key = "k";
const point = { x, y: 2, "a b": 3, [key + 1]: 4, twice() { return this.x * 2; }, default: null };
console.log(point.twice(), point.k1, point["a b"], point.z, "y" in point, "z" in point, point.hasOwnProperty("x"));
console.log(delete point.twice, Object.keys(point), Object.values(point), point);
console.log({ ...point, x: 9 }.x, Object.assign({ a: 1 }, { b: 2 }, null), Object.fromEntries([["a", 1]]), { ...null });
const counts = {};
for (const n of [10, 2, 10, "b", 1]) counts[n] = (counts[n] || 0) + 1;
counts[[1, 2]] = true;
console.log(Object.entries(counts), counts["10"], counts["1,2"], 2 in counts);
for (const name in counts) if (name > 1) console.log(typeof name, name);
const box = { length: 3, size: 4, keys: 5, push() { return "mine"; } };
console.log(box.length, box.size, box.keys, box.push(), {}.length, {}.first, [].size, "".count);
const settings = { a: null, b: 0 };
settings.a ??= 1; settings.b ||= 2; settings.c &&= 3; (settings["d"] ??= []).push(4);
console.log(settings, settings.e?.f.g, settings.d?.[0], settings.e?.(), settings?.a);
const copy = structuredClone(settings);
copy.d.push(5);
console.log(settings.d, copy.d, Object.freeze({ UP: 1 }).UP, Object.is(NaN, NaN), Object.hasOwn(copy, "a"));
console.log(JSON.stringify({ a: [1, 2.5, "q\"", null, undefined], b: undefined, c: { d: true }, e: NaN }));
console.log(JSON.parse('{"z":[1,2.5,{"b":null}],"a":"\\u0041"}'), JSON.stringify({ a: [1], b: {} }, null, 2));
try { JSON.parse("{"); } catch (error) { console.log("bad JSON"); }
try { point.z.z; } catch (error) { console.log(error instanceof TypeError); }
function memo() {}
memo.calls = (memo.calls || 0) + 1;
console.log(memo.calls);
