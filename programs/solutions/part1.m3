# Part 1. Is this move legal?

# The cell, or 0 beyond the border, so that a line ends there.
function ball(x, y):
    if 0 <= x < size_x and 0 <= y < size_y:
        return get(x, y)
    return 0

# How many more balls of the same colour follow (x, y) in one direction.
function run(x, y, dx, dy):
    count = 0
    while ball(x + (count + 1) * dx, y + (count + 1) * dy) == get(x, y):
        count += 1
    return count

function in_line(x, y):
    if get(x, y) == 0:
        return false
    across = run(x, y, -1, 0) + 1 + run(x, y, 1, 0)
    upright = run(x, y, 0, -1) + 1 + run(x, y, 0, 1)
    return across >= 3 or upright >= 3

read(x, y, dir)
steps = {up: (0, 1), down: (0, -1), left: (-1, 0), right: (1, 0)}
dx, dy = steps[dir]
to_x, to_y = x + dx, y + dy

if to_x < 0 or to_x >= size_x or to_y < 0 or to_y >= size_y:
    stop(false)

moved, displaced = ball(x, y), get(to_x, to_y)
if moved == 0 or moved == displaced:
    stop(false)
set(to_x, to_y, moved)
set(x, y, displaced)

# Either of the two balls may make the line.
stop(in_line(to_x, to_y) or in_line(x, y))
