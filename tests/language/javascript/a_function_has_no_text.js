function area() {}
console.log([area].join()); // expect error: turning a function into its text is not supported
