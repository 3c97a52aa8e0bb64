# Sorting with keys, slices and callbacks.
def merged(items):
    if len(items) < 2:
        return items
    middle = len(items) // 2
    left, right = merged(items[:middle]), merged(items[middle:])
    result = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            result.append(left[i])
            i += 1
        else:
            result.append(right[j])
            j += 1
    return result + left[i:] + right[j:]

seed, total = 1, 0
for again in range(200):
    moves = []
    for i in range(500):
        seed = (seed * 75 + 74) % 65537
        moves.append((seed, i))
    total += max(moves, key=lambda move: move[0])[1]
    total += merged([move[0] for move in moves])[250]
    total += sorted(moves)[100][1]
print(total)
