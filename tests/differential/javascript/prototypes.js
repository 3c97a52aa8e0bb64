function Animal(name) { this.name = name; }
Animal.prototype.legs = 4;
Animal.prototype.speak = function () { return this.name + " speaks"; };
Animal.prototype.toString = function () { return "animal " + this.name; };
function Dog(name) { Animal.call(this, name); }
Dog.prototype = Object.create(Animal.prototype);
Dog.prototype.constructor = Dog;
const dog = new Dog("Rex");
console.log(dog, dog.speak(), dog["legs"], `${dog}`, dog instanceof Animal, new Animal("x") instanceof Dog);
console.log("legs" in dog, dog.hasOwnProperty("legs"), dog.constructor.name, dog.__proto__ === Dog.prototype);
const child = { __proto__: { a: 1 }, b: 2 };
for (const key in child) console.log(key, child[key]);
class Coin { valueOf() { return 5; } }
Coin.prototype.currency = "RUB";
console.log(new Coin().currency, new Coin() + 1, new Coin().constructor.name);
const frozen = Object.freeze({ a: 1 });
frozen.a = frozen.b = 2;
const map = new Map();
map["k"] = 1;
console.log(frozen, map.size, map["k"], [1, 2][true]);
class Trouble extends Error {}
console.log(String(new RangeError("far")), `${new Trouble("own")}`, new Trouble("own") instanceof Trouble);
try { null.size; } catch (error) { console.log(error.name, error.message); }
try { JSON.parse("{"); } catch (error) { console.log(error instanceof SyntaxError); }
