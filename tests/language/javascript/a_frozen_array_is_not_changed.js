const sizes = Object.freeze([1]), same = sizes;
same[0] = 2;
console.log(sizes); // expect error: a frozen array has been changed
