def read(table, x, y):
    try:
        return table[x - 1][y + 1], table[x][y], table[x - 1]
    except (IndexError, KeyError):
        return "outside"


grid = [[1, 2, 3], [4, 5, 6]]
for table in grid, ["abc", "def"], ((1, 2, 3), (4, 5, 6)), {0: {0: 1, 1: 2}, 1: {0: 3}}:
    print([read(table, x, y) for x in (0, 1, 2) for y in (-2, 0, 2)])
print(read(grid, True, False))


def write(table, x, y, value):
    table[x][y] = value
    return table


print(write(grid, -1, -1, 9), write(grid, 0, 0, "a"), write({0: {}}, 0, "k", 1))
node = 0
chain = [[1, 0], [0, 1]]
node = chain[node][node]
print(node)

items = list(range(20))
bounds = [None, -30, -2, 0, 3, 19, 30]
print([len(items[start:end]) for start in bounds for end in bounds], items[2:5], items[18:], items[:1])
copy = grid[:]
copy[0] = 0
print(grid, [grid[1]] * 2, [0] * -1, [1] * 17)
print([1, 2] == [1, 2], [1, 2] == [1, 3], [1] == [1, 2], (1, 2) == [1, 2], [1, 2] == [1.0, 2], [0, 1] == [False, True])
print(sorted([(2, 1.5), (2, 1), (1, 9), (2,)]), max((1, 2, 3, 4, 5), (1, 2, 3, 4, 6)), "b" > "ab", "a" < "я")

for again in range(2):
    for dx, dy in [[1, 0], [0, 1]]:
        print(dx, dy)
    for row in [[1], [2]]:
        row.append(again)
        print(row)
