# Tuple swaps on a top-level list: bubble sort.
seed = 1
items = []
for i in range(2500):
    seed = (seed * 75 + 74) % 65537
    items.append(seed)
for last in range(len(items) - 1, 0, -1):
    for i in range(last):
        if items[i] > items[i + 1]:
            items[i], items[i + 1] = items[i + 1], items[i]
print(items[0] + items[1250] + items[-1])
