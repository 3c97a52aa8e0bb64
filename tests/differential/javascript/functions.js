console.log(hoisted(), early);
var early = 1;
function hoisted() { return "hoisted"; }
function count() { return arguments.length + ":" + Array.prototype.slice.call(arguments, 1); }
function defaults(a, b = a + 1, ...rest) { return [a, b, rest]; }
console.log(count(1, 2, 3), defaults(1), defaults(1, undefined, 3), defaults(1, null), hoisted(1, 2));
const factorial = function inner(n) { return n ? n * inner(n - 1) : 1; };
console.log(factorial(5), (function () { return 1; })(), (x => y => x + y)(1)(2), (() => ({ a: 1 }))());
const withLet = [], withVar = [];
for (let i = 0; i < 3; i++) withLet.push(() => i);
for (var j = 0; j < 3; j++) withVar.push(() => j);
console.log(withLet.map(f => f()), withVar.map(f => f()), j);
function leaks() { leaked = 5; for (k = 0; k < 2; k++); { var inner = 1; } return inner; }
console.log(leaks(), leaked, k);
function again(a) { var a; var b = 1; var b; return [a, b]; }
console.log(again(7));
function greet(word, end) { return word + this.name + end; }
const ann = { name: "Ann", later() { return [1].map(() => this.name); } };
console.log(greet.call(ann, "hi ", "!"), greet.apply(ann, ["yo ", "?"]), greet.bind(ann, "hey ")("."), ann.later());
const { a = 1, b: { c }, ...others } = { b: { c: 2 }, d: 3, e: 4 };
const [first, , third = 9, ...tail] = [1, 2];
const [letter] = "xyz";
console.log(a, c, others, first, third, tail, letter, (({ x, y = 2 }, [z] = [3]) => x + y + z)({ x: 1 }));
let p, q;
({ p, q = 5 } = { p: 4 });
console.log(p, q, (p++, q++, p + q), p = q = 0);
function* upTo(n) { for (let i = 1; i <= n; i++) yield i; }
function* twice() { yield* upTo(2); yield* [7]; }
const stream = upTo(1);
console.log([...twice()], stream.next(), stream.next(), Array.from(upTo(2)));
if (early) { console.log(inBlock()); function inBlock() { return "block"; } }
const { floor, max } = Math, named = { name: "Bob", hello() { return this.name; }, toString() { return "<bob>"; } };
console.log(inBlock(), floor(max(1.5, 0)), named["hel" + "lo"](), `${named}`, (1234.5678).toPrecision(6));
console.log([4, 5][Symbol.iterator]().next(), Array.apply(null, { length: 2 }).map((_, index) => index));
