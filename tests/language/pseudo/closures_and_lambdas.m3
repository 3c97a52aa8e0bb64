function adder(n): return x => x + n
twice = lambda x: 2 * x
print(adder(1)(twice(3)), sorted([1, 2, 3], key = x -> -x))    # expect: 7 [3, 2, 1]
