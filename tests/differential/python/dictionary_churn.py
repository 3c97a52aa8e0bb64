seed, table, seen = 1, {}, set()
for stride in 1, -3, 1024, 2**31, 2**32 + 1:
    for step in range(3000):
        seed = (seed * 1103515245 + 12345) % 2**31
        key = (seed >> 8) % (20 + step // 10) * stride
        if key in table and seed & 16:
            del table[key]
            seen.discard((key, "k"))
        else:
            table[key] = table.get(key, 0) + 1
            seen.add((key, "k"))
    print(len(table), len(seen), sum(table.values()), list(table)[-3:], list(table)[:3])
while len(table) > 2:
    table.popitem()
table[1.0] = "real"
table[True] = "true"
print(table[1], len(table), sum(1 for key in table))
