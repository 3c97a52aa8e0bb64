# Part 2. Pop the combination through a cell.

function has_colour(x, y, colour):
    return 0 <= x < size_x and 0 <= y < size_y and get(x, y) == colour

# The cells of the line through (x, y) along one axis, or none if it is too short.
function line(x, y, dx, dy):
    colour = get(x, y)
    while has_colour(x - dx, y - dy, colour):
        x, y = x - dx, y - dy
    cells = []
    while has_colour(x, y, colour):
        cells.add((x, y))
        x, y = x + dx, y + dy
    if len(cells) < 3:
        return []
    return cells

read(start_x, start_y)
if get(start_x, start_y) == 0:
    stop(0)

# Every ball of the combination may lie in one more line, so each is looked at in turn.
create(combination, set)
create(waiting, queue)
waiting.push((start_x, start_y))
while not waiting.empty():
    x, y = waiting.pop()
    for cell in line(x, y, 1, 0) + line(x, y, 0, 1):
        if cell not in combination:
            combination.add(cell)
            waiting.push(cell)

for x, y in combination:
    set(x, y, 0)
stop(len(combination))
