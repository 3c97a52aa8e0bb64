# Part 4. Find the move that makes the largest combination.

create(saved, size_x, size_y, matrix)
for x in 0..size_x - 1:
    for y in 0..size_y - 1:
        saved[x][y] = get(x, y)

function restore():
    for x in 0..size_x - 1:
        for y in 0..size_y - 1:
            set(x, y, saved[x][y])

steps = {up: (0, 1), down: (0, -1), left: (-1, 0), right: (1, 0)}
best_move = none
best_score = 0
for x in 0..size_x - 1:
    for y in 0..size_y - 1:
        for dir in [up, down, left, right]:
            if move(x, y, dir):
                # Each of the two swapped balls may have a combination of its own.
                dx, dy = steps[dir]
                score = max(pop(x, y), pop(x + dx, y + dy))
                if score > best_score:
                    best_move, best_score = (x, y, dir), score
                restore()

stop(best_move, best_score)
