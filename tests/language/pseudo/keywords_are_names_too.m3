до = 1; шаг = 2; end = 3; начало = 4; все = [5]; step = 6; и = 7
до += 1
print(до, шаг, end, начало, все[0], step, и)    # expect: 2 2 3 4 5 6 7
function match(a, b): print(a + b)
match(1, 2)    # expect: 3
