def noisy(name, count):
    for item in range(count):
        print(name, item)
        yield item


for place, letter in enumerate("aб", 5):
    print(place, letter)
    place = 100
for place, (a, b) in enumerate([(1, 2), (3, 4)]):
    print(place, a, b)
for same, same in enumerate("xy"):
    print(same)
growing = [1]
for place, item in enumerate(growing):
    if place < 2:
        growing.append(item * 2)
print(growing, place, item)
for place, item in enumerate(noisy("numbered", 2)):
    print(place, item)
else:
    print("ran out")

for a, b in zip([1, 2, 3], "xy"):
    pass
print(a, b)
for a, b in zip(noisy("left", 3), noisy("right", 2)):
    if a == 0:
        continue
    print(a, b)
else:
    print("ran out")
one = iter(range(5))
for a, b in zip(one, one):
    print(a, b)
for a, b in zip({"k": 1, "l": 2}, range(9)):
    print(a, b)
    break
row = [0, 0, 0]
for at, row[at] in zip([2, 0], [7, 8]):
    pass
print(row)
print([a * b for a, b in zip(row, row[1:])], [f() for f in [lambda: (i, x) for i, x in enumerate("ab")]])


def shadowed(zip):
    return [a + b for a, b in zip(1, 2)]


print(shadowed(lambda a, b: [(a, b)]))
