# given input: 3 4
# given input: 5
# given input: up
read x, y
n = input()
input(dir)
print(x + y + n, dir)    # expect: 12 up
