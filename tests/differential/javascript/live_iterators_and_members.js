const map = new Map([[1, "a"]]);
for (const [key] of map.entries()) if (key < 3) map.set(key + 1, "b");
for (const key of map.keys()) if (key === 1) map.delete(2); else console.log(key);
map.forEach((value, key) => key < 4 && map.set(key + 1, value));
const set = new Set([1]);
for (const item of set.values()) if (item < 3) set.add(item + 1);
for (const [index, item] of ["x"].entries()) console.log(index, item);
console.log(map, set);

function counter() {}
counter.count = 1;
const circle = { radius: 2, get area() { return 3 * this.radius ** 2; } };
circle.area = 0;
console.log(counter, circle, circle.area);
const [first, second] = [Symbol("key"), Symbol("key")];
const keyed = { [first]: 1, [second]: 2 };
console.log(keyed[first], keyed[second], Array.from([1], function () { return this.size; }, { size: 2 }));

const balls = ["🔴", "🟢"], face = "a😀";
console.log(face.length, [...face].length, balls[1], balls.length, "plain".slice(1));
Promise.resolve("kept").finally(undefined).then(console.log);
