a = [1]
b = a
a *= 2
print(b)  # expect: [1, 1]
