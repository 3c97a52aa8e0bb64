# Comprehensions, slices and built-ins over short lists: dropping the balls of a board.
board = [[(x * 7 + y * y) % 6 for y in range(12)] for x in range(12)]
total = 0
for again in range(12000):
    copy = [column[:] for column in board]
    for x, column in enumerate(copy):
        balls = [ball for ball in column if ball != again % 6]
        copy[x] = balls + [0] * (12 - len(balls))
    total += sum(max(column) for column in copy) + sum(copy[again % 12])
print(total)
