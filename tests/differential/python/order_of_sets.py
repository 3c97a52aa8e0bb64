print(set([10, 8, 3, 16]), set([1000, 5, 300]), set([-1, 0, 1]), set(range(250, 262)))
print(*set(n * n for n in range(-4, 30)))
numbers = set()
for number in (100, 200, 300, 7, 64):
    numbers.add(number)
print(list(numbers), numbers.pop())
