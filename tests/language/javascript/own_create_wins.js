const create = (side, count) => side * count;
console.log(create(2, 3)); // expect: 6
