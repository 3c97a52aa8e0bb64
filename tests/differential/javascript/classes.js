class Shape {
  static made = 0;
  #secret = 7;
  sides = 0;
  constructor(name) { this.name = name; Shape.made++; }
  get label() { return `${this.name}/${this.sides}`; }
  set label(text) { this.name = text; }
  get(x) { return x + this.#secret; }
  describe() { return "a " + this.label; }
  toString() { return `<${this.name}>`; }
  static total() { return this.made; }
}
class Square extends Shape {
  constructor(size) { super("square"); this.sides = 4; this.size = size; }
  describe() { return super.describe() + " of " + this.size; }
  *[Symbol.iterator]() { yield this.size; yield this.sides; }
}
const square = new Square(2);
square.label = "box";
console.log(square.describe(), square.get(1), `${square}`, "" + square, Shape.total(), [...square]);
console.log(square instanceof Shape, new Shape("x") instanceof Square, square.missing, square === square);
class Cell { constructor(x, y) { this.x = x; this.y = y; } }
console.log(new Cell(1, 2), new Cell(1, 2) == new Cell(1, 2), JSON.stringify(new Cell(1, 2)), { ...new Cell(3) });
function Point(x) { this.x = x; }
Point.prototype.moved = function (by) { return new Point(this.x + by); };
console.log(new Point(1).moved(2).x, new Point(0) instanceof Point);
function Made() { return { made: true }; }
console.log(new Made());
class Trouble extends Error { constructor(text) { super(text); this.code = 3; } }
try { throw new Trouble("oh"); } catch (error) { console.log(error.message, error.code, error instanceof Error); }
Array.prototype.last = function () { return this[this.length - 1]; };
const pile = { items: [1, 2], get top() { return this.items.last(); }, set top(item) { this.items.push(item); }, last() { return this.top; } };
pile.top = 3;
console.log([[4, 5]].last().last(), pile.last());
