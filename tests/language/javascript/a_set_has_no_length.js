console.log(new Set([1]).length, [1].size); // expect: undefined undefined
