const tag = Symbol("tag");
const box = { get area() { console.log("read"); return 6; }, width: 2, set scale(by) {}, [tag]: 1 };
console.log(box, Object.keys(box));
const { width, ...rest } = box;
console.log(rest.area, { ...box }[tag]);

const point = { x: 1, y: 2 };
Object.defineProperty(point, "x", { writable: false });
console.log(point, Object.getOwnPropertyDescriptor(point, "x"));

const stock = { a: 1, b: 2, c: 3 };
for (const key in stock) { console.log(key); delete stock.b; }
const row = [1, 2];
row.title = "two";
console.log(Object.keys(row));

class Circle { get radius() { return 2; } area() { return 3 * this.radius ** 2; } }
for (const name of ["radius"]) console.log(new Circle()[name], new Circle()[name.length ? "area" : ""]());
