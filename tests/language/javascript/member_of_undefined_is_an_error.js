const rows = [[1]];
console.log(rows[0][1]); // expect: undefined
console.log(rows[1][0]); // expect error: undefined
