// A file with comments of this kind can still halve.
half = 9 // 2
step = half + 1 // one more
print(half, step, max(7 // half, 0))    // expect: 4 5 1
