# Part 3. Pop every combination.

# `pop` does nothing where there is no combination, so it can be tried on every cell.
popped = 0
for x in 0..size_x - 1:
    for y in 0..size_y - 1:
        popped += pop(x, y)
stop(popped)
