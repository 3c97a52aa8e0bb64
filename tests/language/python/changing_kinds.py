# One instruction meets one kind of operand for a long while, and then others in turn.
def mix(items, at, a, b):
    if a < b:
        items[at] = a + b
    return items[at]


cases = [
    ([0], 0, 1, 2),
    ([0], -1, 0.5, 2),
    ({"k": 0}, "k", "a", "b"),
    ([0, 0], 1, 1 << 62, 3 << 61),
    ({1: 0}, 1, (1,), (2,)),
    ([0], 0, 0.25, 0.5),
]
for case in cases:
    for again in range(100):
        last = mix(*case)
    print(last)
# expect: 3
# expect: 2.5
# expect: ab
# expect: 11529215046068469760
# expect: (1, 2)
# expect: 0.75
print(len({str(mix(*cases[i % 6])) for i in range(3000)}))  # expect: 6


def by_constants(n):
    return n // 7, n % 7, n // 1, n % 2147483647


def by_variables(n, seven=7, one=1, large=2147483647):
    return n // seven, n % seven, n // one, n % large


edges = [edge + near for edge in (0, 7 << 30, (1 << 63) - 9, 9 - (1 << 63)) for near in range(-8, 9)]
print(all(by_constants(n) == by_variables(n) for n in edges))  # expect: True
