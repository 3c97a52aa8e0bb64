# Part 5. Find the move that pops most balls when they fall.

create(saved, size_x, size_y, matrix)
for x in 0..size_x - 1:
    for y in 0..size_y - 1:
        saved[x][y] = get(x, y)

function restore():
    for x in 0..size_x - 1:
        for y in 0..size_y - 1:
            set(x, y, saved[x][y])

function pop_all():
    popped = 0
    for x in 0..size_x - 1:
        for y in 0..size_y - 1:
            popped += pop(x, y)
    return popped

# Each ball drops to the lowest free cell of its column.
function fall():
    for x in 0..size_x - 1:
        free = 0
        for y in 0..size_y - 1:
            ball = get(x, y)
            if ball != 0:
                set(x, y, 0)
                set(x, free, ball)
                free += 1

function cascade():
    total = 0
    wave = pop_all()
    while wave > 0:
        total += wave
        fall()
        wave = pop_all()
    return total

best_move = none
best_score = 0
for x in 0..size_x - 1:
    for y in 0..size_y - 1:
        for dir in [up, down, left, right]:
            if move(x, y, dir):
                score = cascade()
                if score > best_score:
                    best_move, best_score = (x, y, dir), score
                restore()

stop(best_move, best_score)
