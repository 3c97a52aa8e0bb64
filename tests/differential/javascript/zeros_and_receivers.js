const zero = 0, minus = -1;
console.log(zero * minus, -zero, -4 % 2, Math.round(-0.4), 1 / -zero, [-zero], `${-zero}`, Object.is(-zero, 0), -zero === 0);
console.log([7, 8][-zero], (-zero).toFixed(1), JSON.stringify(-zero), new Set([0, -zero]).size);

const counter = { count: 1, read() { return this.count; } };
const detached = counter.read;
console.log(detached(), counter.read(), this);

function show() { console.log(arguments); }
show(1, "a");

function Circle() { this.radius = 1; }
Circle.prototype.draw = function () {};
for (const key in new Circle()) console.log(key);

console.log(Object.getPrototypeOf({}) === Object.prototype, [].constructor.name, {}.constructor === Object);
for (const value of [1, null, [], /a/, {}]) console.log(Object.prototype.toString.call(value));

function last(items) {
  Array.prototype.last = function () { return this[this.length - 1]; };
  return items.last();
}
const range = {
  to: 3,
  [Symbol.iterator]() {
    let at = 0;
    return { next: () => (at < this.to ? { done: false, value: ++at } : { done: true }) };
  },
};
console.log(last([...range]), "école".localeCompare("zèbre"));

const gaps = [];
gaps.length = 2;
console.log(gaps);
console.dir("text");
debugger;
try { zero = 1; } catch (error) { console.log(error.name, error.message); }
