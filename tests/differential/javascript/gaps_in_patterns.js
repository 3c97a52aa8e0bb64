console.log([[1, 2], [3, 0]].sort(([, a], [, b]) => a - b));
let second;
[, second] = [1, 5];
console.log(second, [1, , 3]);
