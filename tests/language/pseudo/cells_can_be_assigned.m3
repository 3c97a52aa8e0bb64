saved = copy(field)
field(0, 0) = 1
field[1][0] = 2
swap(field[0, 0], field(1, 0))
print(get(0, 0), get(1, 0))         # expect: 2 1
field = saved
print(get(0, 0) == saved[0][0])     # expect: true
