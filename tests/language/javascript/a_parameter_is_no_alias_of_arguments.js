function first(a) { a = 2; return arguments[0]; } // expect error: is not supported
console.log(first(1));
