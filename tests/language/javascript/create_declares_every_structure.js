create(row, 3, array);
create("grid", (2, 3), "matrix");
create(square, 2x2);
create(cells, [1][2], matrix);
create(waiting, 100, queue);
create(undo, stack);
create(seen, dict);
create(total);
waiting.push(1, 2);
undo.push(1, 2);
seen["a"] = total + row[2];
console.log(grid, square); // expect: [ [ 0, 0, 0 ], [ 0, 0, 0 ] ] [ [ 0, 0 ], [ 0, 0 ] ]
console.log(cells, waiting.pop(), pop(undo), seen); // expect: [ [ 0, 0 ] ] 1 2 { a: 0 }
