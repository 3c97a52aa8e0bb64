let later;
later = function () {};
function withDefault(given = () => 1) { return given; }
const { picked = function () {} } = {};
console.log(later, withDefault(), picked);

async function waits() {}
function* counts() {}
console.log(waits, counts, async () => 1, { *steps() {} });

const Shape = class { static sides = 3; grow = () => 1; };
const Square = class extends Shape {};
console.log(Shape, Square, new Square(), TypeError);

function Point() { this.x = 1; }
console.log(new Point(), Point, ((a, b = 1, c) => 0).length);
