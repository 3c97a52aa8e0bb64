# Minesweeper: open every cell that has no mine. A number counts the mines around it.
import arcade

SIZE_NAMES = ["small", "medium", "large"]
SIZES = [{width: 9, height: 9, mines: 10}, {width: 16, height: 16, mines: 40}, {width: 30, height: 16, mines: 99}]
NUMBER_COLOURS = ["grey", "sky", "green", "red", "purple", "orange", "cyan", "pink", "white"]

# `opened` maps a cell to its number.
board = {plan: null, mines: set(), flags: set(), opened: {}, frames: 0}
board.plan = SIZES[SIZE_NAMES.index(option("size", "small", SIZE_NAMES))]
cursor = {x: 0, y: 0}

function start():
    board.mines = set()
    board.flags = set()
    board.opened = {}
    board.frames = 0
    cursor.x = board.plan.width div 2
    cursor.y = board.plan.height div 2

function neighbours(cell):
    square = [(cell[0] + dx, cell[1] + dy) for dx in -1..1 for dy in -1..1 if dx != 0 or dy != 0]
    return [(x, y) for x, y in square if 0 <= x < board.plan.width and 0 <= y < board.plan.height]

function count_around(cell, cells):
    return len([near for near in neighbours(cell) if near in cells])

# The mines are laid after the first step and away from it, so that step always opens an area.
function lay_mines(first):
    safe = neighbours(first) + [first]
    places = [(x, y) for x in range(board.plan.width) for y in range(board.plan.height) if (x, y) not in safe]
    shuffle(places)
    board.mines = set(places[:board.plan.mines])

function update():
    if len(board.opened) > 0:
        board.frames += 1
    for key in pressed_keys():
        if game.ending == null:
            obey(key)

function obey(key):
    cell = (cursor.x, cursor.y)
    if key in ARROWS:
        cursor.x = clamp(cursor.x + ARROWS[key][0], 0, board.plan.width - 1)
        cursor.y = clamp(cursor.y + ARROWS[key][1], 0, board.plan.height - 1)
    elif key in ["space", "enter"]:
        tread(cell)
    elif key == "f" and cell in board.flags:
        board.flags.remove(cell)
    elif key == "f" and cell not in board.opened:
        board.flags.add(cell)
    elif key in ["1", "2", "3"]:
        board.plan = SIZES[int(key) - 1]
        restart(start)

# Stepping on a number whose mines are all flagged opens its other neighbours.
function tread(cell):
    if cell in board.flags:
        return
    if len(board.mines) == 0:
        lay_mines(cell)
    if cell not in board.opened:
        open_cells([cell])
    elif count_around(cell, board.flags) == board.opened[cell]:
        open_cells([near for near in neighbours(cell) if near not in board.flags])

# A cell with no mine around opens all its neighbours too.
function open_cells(waiting):
    while len(waiting) > 0:
        cell = waiting.pop()
        if cell in board.mines:
            cursor.x, cursor.y = cell
            lose(tr("You stepped on a mine", "Вы наступили на мину"))
            return
        if cell not in board.opened:
            board.opened[cell] = count_around(cell, board.mines)
            board.flags.discard(cell)
            add_score(1)
            if board.opened[cell] == 0:
                waiting.extend(neighbours(cell))
    if len(board.opened) + len(board.mines) == board.plan.width * board.plan.height:
        board.flags = set(board.mines)
        win(tr("Cleared in ", "Разминировано за ") + str(seconds()) + tr(" s", " с"))

function seconds():
    return board.frames div FRAMES_A_SECOND

# The sign and the colour of a cell. The end of the game shows the mines and the wrong flags.
function look_of(cell):
    if cell in board.opened:
        return "·12345678"[board.opened[cell]], NUMBER_COLOURS[board.opened[cell]]
    if cell in board.flags:
        if game.ending != null and cell not in board.mines:
            return "x", "orange"
        return "►", "red"
    if game.ending != null and cell in board.mines:
        return "*", "yellow"
    return "■", "silver"

function paint():
    mines_left = board.plan.mines - len(board.flags)
    draw_status([tr("Mines ", "Мины ") + str(mines_left), tr("Time ", "Время ") + str(seconds()), score_text()])
    x0 = 40 - board.plan.width
    y0 = min(22 - board.plan.height, 8)
    draw_border(x0 - 2, y0 - 1, 2 * board.plan.width + 3, board.plan.height + 2, "grey")
    for y in range(board.plan.height):
        for x in range(board.plan.width):
            mark, colour = look_of((x, y))
            draw(x0 + 2 * x, y0 + y, mark, colour)
    mark, colour = look_of((cursor.x, cursor.y))
    draw(x0 + 2 * cursor.x - 1, y0 + cursor.y, "[ ]", "yellow", "navy")
    draw(x0 + 2 * cursor.x, y0 + cursor.y, mark, colour)

CONTROLS = [("←↑↓→", tr("move", "ход")), (tr("Space", "Пробел"), tr("open", "открыть")), ("F", tr("flag", "флаг")),
            ("1-3", tr("size", "размер"))]
play(tr("MINESWEEPER", "САПЁР"), CONTROLS, start, update, paint)
