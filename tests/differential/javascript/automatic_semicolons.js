let a = 1
let b = 2
a
++b
console.log(a, b)
function early() {
  return
  42
}
console.log(early())
const sum = a
  + b
  - 1
console.log(sum)
const doubled = [1, 2, 3]
  .map(n => n * 2) // a comment between links
  .join()
console.log(doubled)
a++
[a, b].length
const nothing = () => {}
[1, 2].forEach(n => console.log(n))
do a--; while (a > 0) console.log(a)
if (a) console.log("then")
else if (b) if (a) console.log("inner"); else console.log("dangling")
;[a, b] = [b, a]
console.log(a, b) /* one
two */ console.log(a / 2 / 3)
