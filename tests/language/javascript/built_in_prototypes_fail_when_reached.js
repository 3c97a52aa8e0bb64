console.log("before"); // expect: before
[].constructor.constructor("return this")(); // expect error: `constructor` is not supported
