a = [[1]]
b = copy(a)
b[0][0] = 2
print(a)    # expect: [[1]]
