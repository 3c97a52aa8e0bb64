let a = 1, b = [2, 3]
const c = b
[a, b] // expect warning: previous line
console.log(c) // expect: undefined
