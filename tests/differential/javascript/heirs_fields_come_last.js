class Parent { constructor(size) { this.size = size; } }
class Child extends Parent { twice = 2 * this.size; #hidden = 1; peek() { return this.#hidden; } }
console.log(new Child(3), new Child(1).peek(), `
=====
Task 1
`);
