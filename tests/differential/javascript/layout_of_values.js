const range = (n, f = (i) => i) => Array.from({ length: n }, (_, i) => f(i));
console.log(range(7), range(30, (i) => i * i), range(8, (i) => "ab".repeat(i)), range(120));
console.log(range(3, () => range(8)), [[1, [2, [3, [4]]]]], { a: { b: { c: { d: 1 }, e: [] } } });
console.log({ first: "x".repeat(30), second: "y".repeat(30), "the third": "it's" }, new Array(3), [5n]);
console.log(new Map([["a", { b: 1 }]]), new Set([1]).values(), new Map([[1, 2]]).entries(), Object.create(null));
class Shape {}
class Square extends Shape {}
const twice = (x) => 2 * x;
const ring = { twice, method() {}, made: new Square(), Square };
ring.next = ring;
console.log(ring, () => 1, "a-b".match(/-(b)/), new Int32Array(2), Symbol("id"), typeof Symbol());
console.log("%d %i %s %o", "5", 2.5, "a", "b", (1500).toExponential(1));
console.group("group");
console.log({ ...["x"] }, Array.from({ 0: "p", length: 2 }));
console.groupEnd();
