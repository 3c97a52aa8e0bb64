const ages = new Map([["ann", 1]]);
const names = ages.keys();
console.log(names, [1].entries());
ages.set("bob", 2);
console.log([...names], [...names]);

function given() {
  console.log(Array.isArray(arguments), [arguments], JSON.stringify(arguments), [].slice.call(arguments, 1));
}
given(1, 2);

class Fixed {
  constructor() { this.size = 1; Object.freeze(this); }
  grow() { this.size++; }
}
try { new Fixed().grow(); } catch (error) { console.log(error.name); }
console.log("\ud83d\ude00".length, String.fromCodePoint(128512).length);
