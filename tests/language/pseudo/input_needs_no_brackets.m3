# given input: 1 2 up
# given input: 7
x, y, dir = input
n = int(input)
print(x + y, dir, n) # expect: 3 up 7
