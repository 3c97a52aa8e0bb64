def turned(a, b, c):
    return b, c, a


def pair():
    return len("a"), len("ab")


def guarded():
    try:
        return len("a"), 2
    finally:
        print("finally")


def rows():
    yield from ((x, y) for x in range(2) for y in range(x + 1))
    return 1, len("a")


a, b, c = turned(1, 2, 3)
c, b, a = turned(a, b, c)
print(a, b, c)
whole = pair()
first, second = whole
print(whole, first, second)
kept = first, second = pair()
print(kept)
cells = [0, 0]
cells[1], cells[0] = pair()
print(cells)
first, *rest = turned(1, 2, 3)
print(first, rest)
first, second = pair() if a else (8, 9)
print(first, second)
first, second = guarded()
try:
    first, second = turned(1, 2, 3)
except ValueError:
    print("too many")
print(list(rows()))

a, b = b, [a, b]
a, b = [b], b if a else a
c, c = 1, 2
print(a, b, c)
try:
    a, b = 5, [b for again in range(2)][a]
except TypeError:
    print(a, b)
