function Box(size) {
  this.size = size;
  Object.defineProperty(this, "double", { get() { return 2 * this.size; }, set(value) { this.size = value / 2; } });
}
const box = new Box(1);
box.double = 10;
console.log(box, box.double, "double" in box, Object.keys(box));
const fixed = Object.create({}, { id: { value: 1, enumerable: true } });
for (let i = 0; i < 50; i++) fixed.id = i;
console.log(fixed, delete fixed.id, Object.getOwnPropertyDescriptor(fixed, "id"));
const sealed = Object.seal({ a: 1 });
sealed.a = 2;
sealed.b = 3;
console.log(sealed, Object.isSealed(sealed));
const tag = (pieces, ...values) => pieces.join("|") + values;
console.log(tag`a${1}b`, String.raw`a\n`, (1234.5).toLocaleString("de-DE"), encodeURIComponent("я b"));
const gapped = [1, , 3];
console.log(gapped);
