console.log("before"); // expect: before
[].constructor.constructor("return this")(); // expect error: Object.prototype
