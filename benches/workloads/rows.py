# Comprehensions, `enumerate`, `zip` and the reductions.
rows = [[(x * 31 + y * 17) % 23 for x in range(30)] for y in range(30)]
total = 0
for again in range(1200):
    for y, row in enumerate(rows):
        odd = [ball * 2 for ball in row if ball % 2]
        total += max(odd) - min(row) + sum(a * b for a, b in zip(row, odd))
        for x, ball in enumerate(row):
            if ball == again % 23:
                total += x + y
print(total)
