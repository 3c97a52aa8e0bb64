# A table filled with min, over two strings: edit distance.
def distance(a, b):
    above = [j for j in range(len(b) + 1)]
    for i in range(1, len(a) + 1):
        row = [i] + [0] * len(b)
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            row[j] = min(above[j] + 1, row[j - 1] + 1, above[j - 1] + cost)
        above = row
    return above[-1]

print(distance("match three" * 110, "catch a tree" * 110))
