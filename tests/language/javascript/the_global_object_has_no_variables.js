function Person(given) { this.nickname = given; } // expect error: `globalThis.nickname` is not supported
Person("Ann");
console.log(nickname);
