const start = new Date();
console.log(new Date() - start < 1000); // expect: true
start.getFullYear(); // expect error: `new Date()` is not supported
