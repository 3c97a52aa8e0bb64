# Life with tribes. With one tribe it is Conway's game.
#
#   size=30 or size=40x20   the board, 11 to 59 cells a side
#   tribes=3                1 to 8
#   cells=200               how many are alive at first
#   board=FILE              rows of signs, with `.` for dead, instead of a random board
#   pause=200               milliseconds between generations
#   win=last-tribe          or extinct, still or never
import arcade

DEAD = "."
SIGNS = "%+&#@*$="
COLOURS = ["green", "red", "sky", "yellow", "magenta", "cyan", "orange", "white"]
PAUSES = [0, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000]
SHORTEST_SIDE = 11
LONGEST_SIDE = 59
FRAME_TIME = 10

SIZE = option("size", null)
TRIBES = option("tribes", null, 1, len(SIGNS))
CELLS = option("cells", null, 0, LONGEST_SIDE * LONGEST_SIDE)
BOARD_LINES = option_file("board")
WIN = option("win", "never", ["never", "last-tribe", "extinct", "still"])

# `cells` holds the rows one after another, with a dead rim around them, so every cell has eight neighbours.
# `living` lists the places of the living cells, and `census` maps each tribe's sign to their number.
board = {width: 0, height: 0, cells: [], living: [], census: {}, colours: {}, generation: 0}
view = {x: 0, y: 0, pause: option("pause", 200, 0, 60000), waited: 0}

function place_of(x, y):
    return (y + 1) * (board.width + 2) + x + 1

# The rules

# What a cell becomes, given its own sign and those of its living neighbours.
function fate(own, near):
    if own != DEAD:
        if 2 <= len(near) <= 3 and near.count(own) >= 2:
            return own
        return DEAD
    claims = [tribe for tribe in near if near.count(tribe) == 3]
    if len(claims) == 0:
        return DEAD
    # Each tribe with a claim is in the list three times, so the draw is fair.
    return choice(claims)

function advance():
    before = board.cells
    row = board.width + 2
    around = [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1]
    crowd = [0] * len(before)
    for place in board.living:
        for offset in around:
            crowd[place + offset] += 1

    board.cells = [DEAD] * len(before)
    board.living = []
    for y in range(board.height):
        for place in range(place_of(0, y), place_of(board.width, y)):
            # Most cells have too few neighbours to need a closer look.
            if crowd[place] >= 3 or (crowd[place] == 2 and before[place] != DEAD):
                near = [before[place + offset] for offset in around if before[place + offset] != DEAD]
                settle(place, fate(before[place], near))
    board.generation += 1
    take_census()
    if WIN == "still" and board.cells == before:
        win(tr("Nothing changes any more", "Больше ничего не меняется"))

function settle(place, tribe):
    if tribe != DEAD:
        board.cells[place] = tribe
        board.living.append(place)

function take_census():
    for tribe in board.colours:
        board.census[tribe] = 0
    for place in board.living:
        board.census[board.cells[place]] += 1
    alive = [tribe for tribe in board.colours if board.census[tribe] > 0]
    if len(alive) == 0 and WIN in ["extinct", "last-tribe"]:
        lose(tr("All the tribes have died out", "Все племена вымерли"))
    elif len(alive) == 1 and WIN == "last-tribe":
        win(tr(f"The last tribe is {alive[0]}", f"Осталось одно племя: {alive[0]}"))

# Boards

function start():
    if BOARD_LINES == null:
        scatter()
    elif SIZE != null or TRIBES != null or CELLS != null:
        reject_option("board", tr("a file sets the size, tribes and cells itself, so leave those options out",
                                  "файл сам задаёт size, tribes и cells, поэтому уберите эти параметры"))
    else:
        load(read_rows(BOARD_LINES))
    board.generation = 0
    take_census()

function empty_board(width, height):
    board.width, board.height = width, height
    board.cells = [DEAD] * ((width + 2) * (height + 2))
    board.living = []
    board.colours = {}
    board.census = {}

function found_cell(x, y, tribe):
    if tribe not in board.colours:
        board.colours[tribe] = COLOURS[len(board.colours) mod len(COLOURS)]
    settle(place_of(x, y), tribe)

# A random board is large enough for the cells that were asked for, and fits the window if it can.
function choose_size():
    if SIZE == null:
        shortest = SHORTEST_SIDE
        while CELLS != null and shortest * shortest < CELLS:
            shortest += 1
        widest, highest = LONGEST_SIDE, LONGEST_SIDE
        if has_window():
            widest, highest = min(widest, window_width() div 2), min(highest, window_height() - 3)
        return randint(shortest, max(shortest, widest)), randint(shortest, max(shortest, highest))
    sides = SIZE.lower().replace("х", "x").replace("×", "x").split("x")
    allowed = [str(side) for side in SHORTEST_SIDE..LONGEST_SIDE]
    if len(sides) > 2 or not all([side in allowed for side in sides]):
        reject_option("size", tr("a side is 11 to 59 cells, as in size=30 or size=40x20",
                                 "сторона должна быть от 11 до 59 клеток, например size=30 или size=40x20"))
    return int(sides[0]), int(sides[-1])

# Tribes that are mixed evenly die at once, so each cell joins the tribe whose camp is nearest.
function scatter():
    width, height = choose_size()
    empty_board(width, height)
    places = [(x, y) for x in range(width) for y in range(height)]
    shuffle(places)
    population = CELLS
    if population == null:
        population = len(places) * randint(25, 45) div 100
    elif population > len(places):
        reject_option("cells", tr(f"the board has only {len(places)} cells", f"клеток на поле всего {len(places)}"))
    tribes = TRIBES
    if tribes == null:
        tribes = min(population, randint(2, 5))
    elif tribes > population:
        reject_option("cells", tr("each tribe needs at least one cell", "каждому племени нужна хотя бы одна клетка"))
    camps = places[:tribes]
    for x, y in places[:population]:
        distances = [(x - camp[0]) ** 2 + (y - camp[1]) ** 2 for camp in camps]
        found_cell(x, y, SIGNS[distances.index(min(distances))])

function load(rows):
    empty_board(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != DEAD:
                found_cell(x, y, mark)

# Takes out the spaces, commas or semicolons, if they stand between all the signs.
function without_separators(line):
    for separator in [" ", ",", ";"]:
        marks = [mark.strip() for mark in line.split(separator) if mark != ""]
        if len(marks) > 1 and all([len(mark) == 1 for mark in marks]):
            return "".join(marks)
    return line

function is_caption(line):
    return " " in line and any([word.strip(":,.!#").isalpha() and len(word) > 2 for word in line.split()])

# Captions above and below the board are skipped, so a frame that was printed can be loaded again.
function read_rows(lines):
    rows = []
    for number, line in enumerate(lines):
        row = without_separators(line.strip().replace("…", "..."))
        if row == "" or is_caption(row):
            continue
        place = tr("line ", "строка ") + f"{number + 1}: "
        if " " in row:
            reject_option("board", place + tr("a dead cell is `.`, not a space",
                                              "мёртвая клетка — это `.`, а не пробел"))
        if len(rows) > 0 and len(row) != len(rows[0]):
            reject_option("board", place + tr(f"this row has {len(row)} cells, but the first has {len(rows[0])}",
                                              f"клеток в этом ряду {len(row)}, а в первом {len(rows[0])}"))
        rows.append(row)
    if len(rows) == 0:
        reject_option("board", tr("the file has no rows of cells", "в файле нет рядов клеток"))
    return rows

# Drawing

CONTROLS = [("+ -", tr("speed", "скорость")), ("N", tr("step", "шаг")), ("←↑↓→", tr("scroll", "сдвиг"))]

function has_window():
    return window_width() > 0

# With no window the whole board is drawn just as in a file. A window shows as much of it as fits,
# with a gap after each sign where there is room, which makes the cells square.
function paint():
    width, height, spacing = max(80, board.width), board.height + 3, 1
    if has_window():
        if 2 * board.width <= window_width():
            spacing = 2
        width = clamp(spacing * board.width, 80, max(80, window_width()))
        height = min(height, max(8, window_height()))
    columns, rows = min(board.width, width div spacing), height - 3
    view.x = clamp(view.x, 0, board.width - columns)
    view.y = clamp(view.y, 0, board.height - rows)
    margin = 0
    if has_window():
        margin = (width - spacing * columns) div 2

    screen_size(width, height)
    draw_rectangle(margin, 2, spacing * columns, rows, ". "[:spacing], "grey")
    for place in board.living:
        x, y = place mod (board.width + 2) - 1 - view.x, place div (board.width + 2) - 1 - view.y
        if 0 <= x < columns and 0 <= y < rows:
            draw(margin + spacing * x, 2 + y, board.cells[place], board.colours[board.cells[place]])
    draw_heading(width)
    draw_controls(height - 1, width, CONTROLS + common_controls())

function draw_heading(width):
    draw_rectangle(0, 0, width, 2, " ", "white", "charcoal")
    draw(1, 0, tr("LIFE", "ЖИЗНЬ"), "yellow")
    generation = tr("Generation ", "Поколение ") + str(board.generation)
    draw(8, 0, f"{generation}  {board.width}x{board.height}  {view.pause} " + tr("ms", "мс"), "white")
    notice = game.ending
    if notice == null and game.paused:
        notice = tr("PAUSED", "ПАУЗА")
    if notice != null:
        draw(width - len(notice) - 1, 0, notice, "yellow")
    draw(1, 1, tr("Tribes", "Племена"), "silver")
    column = 10
    for tribe, colour in board.colours.items():
        text = f"{tribe} {board.census[tribe]}"
        draw(column, 1, text, colour)
        column += len(text) + 2

# The main loop

function obey(key):
    if key in ["+", "="]:
        view.pause = max([0] + [pause for pause in PAUSES if pause < view.pause])
    elif key in ["-", "_"] and view.pause < PAUSES[-1]:
        view.pause = min([pause for pause in PAUSES if pause > view.pause])
    elif key in ["p", "space"]:
        game.paused = not game.paused
    elif key == "n" and game.ending == null:
        game.paused = true
        advance()
    elif key in ARROWS:
        view.x += 4 * ARROWS[key][0]
        view.y += 4 * ARROWS[key][1]

# In a window the pause is many short frames, so keys answer at once. With none, every frame is a generation.
function update():
    for key in pressed_keys():
        obey(key)
    view.waited += FRAME_TIME
    if game.ending == null and not game.paused and (view.waited >= view.pause or not has_window()):
        view.waited = 0
        advance()

frame_rate(1000 / FRAME_TIME)
restart(start)
while not quit_pressed():
    paint()
    next_frame()
    if pressed("r"):
        restart(start)
    elif not quit_pressed():
        update()
