Object.prototype.size = 1;
console.log({}.size); // expect error: `prototype.size` is not supported
