# Match-3, by the lab's rules: swap two neighbours to make a line of three. Balls fall, and no new ones arrive.
# A field is a list of columns, so a cell is balls[x][y], with y growing upwards and 0 for an empty cell.
import arcade

MAX_WIDTH = 12
MAX_HEIGHT = 10
BALL_COLOURS = ["black", "red", "green", "yellow", "sky", "magenta"]

# While `popping` flashes or balls fall, `delay` counts the frames to the next change.
board = {balls: [], width: 0, height: 0, popping: set(), delay: 0, waves: [], hint: null, notice: ""}
cursor = {x: 0, y: 0, holding: false}

# The rules

# How many equal balls follow (x, y) in one direction.
function run_length(balls, x, y, dx, dy):
    colour = balls[x][y]
    found = 0
    x, y = x + dx, y + dy
    while is_inside(x, y) and balls[x][y] == colour:
        found += 1
        x, y = x + dx, y + dy
    return found

function is_inside(x, y):
    return 0 <= x < board.width and 0 <= y < board.height

function in_line(balls, x, y):
    if balls[x][y] == 0:
        return false
    across = run_length(balls, x, y, -1, 0) + run_length(balls, x, y, 1, 0)
    upright = run_length(balls, x, y, 0, -1) + run_length(balls, x, y, 0, 1)
    return across >= 2 or upright >= 2

function lined_up(balls):
    return [(x, y) for x in range(board.width) for y in range(board.height) if in_line(balls, x, y)]

function exchange(balls, x, y, dx, dy):
    balls[x][y], balls[x + dx][y + dy] = balls[x + dx][y + dy], balls[x][y]

function is_legal(balls, x, y, dx, dy):
    if not is_inside(x + dx, y + dy) or balls[x][y] == 0 or balls[x][y] == balls[x + dx][y + dy]:
        return false
    exchange(balls, x, y, dx, dy)
    legal = in_line(balls, x, y) or in_line(balls, x + dx, y + dy)
    exchange(balls, x, y, dx, dy)
    return legal

# Drops every ball that has a gap below it by one cell, and says whether any moved.
function fall_once(balls):
    moved = false
    for column in balls:
        for y in range(1, board.height):
            if column[y] != 0 and column[y - 1] == 0:
                column[y - 1], column[y] = column[y], 0
                moved = true
    return moved

# The solver: part 5 of the lab

DIRECTIONS = [(0, 1, tr("up", "вверх")), (1, 0, tr("right", "вправо")),
              (0, -1, tr("down", "вниз")), (-1, 0, tr("left", "влево"))]

function cascade_size(x, y, dx, dy):
    balls = [list(column) for column in board.balls]
    exchange(balls, x, y, dx, dy)
    total = 0
    wave = lined_up(balls)
    while len(wave) > 0:
        total += len(wave)
        for column, row in wave:
            balls[column][row] = 0
        while fall_once(balls):
            pass
        wave = lined_up(balls)
    return total

function best_move():
    best = null
    for x in range(board.width):
        for y in range(board.height):
            for dx, dy, word in DIRECTIONS:
                if is_legal(board.balls, x, y, dx, dy):
                    popped = cascade_size(x, y, dx, dy)
                    if best == null or popped > best.popped:
                        best = {x: x, y: y, dx: dx, dy: dy, word: word, popped: popped}
    return best

# Fields

# Rows of digits, top row first. A line with words in it is a title.
function read_field(lines):
    rows = []
    for number, line in enumerate(lines):
        row = [int(mark) for mark in line if mark in "0123456789"]
        if len(row) == 0 or any([mark.isalpha() for mark in line]):
            continue
        place = tr("line ", "строка ") + f"{number + 1}: "
        if max(row) > 5:
            reject_option("field", place + tr("a cell holds 0 to 5", "в клетке может быть от 0 до 5"))
        if len(rows) > 0 and len(row) != len(rows[0]):
            reject_option("field", place + tr("the rows differ in length", "строки разной длины"))
        rows.insert(0, row)
    if not (1 <= len(rows) <= MAX_HEIGHT and len(rows[0]) <= MAX_WIDTH):
        limit = f"{MAX_WIDTH}x{MAX_HEIGHT}"
        reject_option("field", tr("expected rows of digits, up to ", "нужны строки из цифр, не больше ") + limit)
    return [[row[x] for row in rows] for x in range(len(rows[0]))]

function deal():
    board.width, board.height = MAX_WIDTH, MAX_HEIGHT
    board.balls = [[0] * board.height for x in range(board.width)]
    for x in range(board.width):
        for y in range(board.height):
            while board.balls[x][y] == 0 or in_line(board.balls, x, y):
                board.balls[x][y] = randint(1, 5)

# The game

FIELD_LINES = option_file("field")

function start():
    if FIELD_LINES == null:
        deal()
    else:
        board.balls = read_field(FIELD_LINES)
        board.width, board.height = len(board.balls), len(board.balls[0])
    cursor.x, cursor.y, cursor.holding = 0, 0, false
    board.popping = set()
    board.waves = []
    board.notice = ""
    board.hint = null
    board.delay = 1

function update():
    if board.delay > 0:
        board.delay -= 1
        if board.delay == 0:
            continue_cascade()
    for key in pressed_keys():
        obey(key)

function obey(key):
    if key in ARROWS:
        dx, dy = ARROWS[key][0], -ARROWS[key][1]
        if cursor.holding:
            try_move(dx, dy)
        elif is_inside(cursor.x + dx, cursor.y + dy):
            cursor.x, cursor.y = cursor.x + dx, cursor.y + dy
    elif board.delay > 0 or game.ending != null:
        return
    elif key in ["space", "enter"]:
        cursor.holding = not cursor.holding and board.balls[cursor.x][cursor.y] != 0
    elif key == "h":
        board.hint = best_move()
        board.notice = ""
        cursor.x, cursor.y, cursor.holding = board.hint.x, board.hint.y, false

function try_move(dx, dy):
    cursor.holding = false
    if not is_legal(board.balls, cursor.x, cursor.y, dx, dy):
        board.notice = tr("That makes no line", "Линии не получится")
        return
    exchange(board.balls, cursor.x, cursor.y, dx, dy)
    cursor.x, cursor.y = cursor.x + dx, cursor.y + dy
    board.hint = null
    board.notice = ""
    board.waves = []
    light_up_lines()

function light_up_lines():
    board.popping = set(lined_up(board.balls))
    if len(board.popping) > 0:
        board.delay = 9
    elif all([column[0] == 0 for column in board.balls]):
        win(tr("The field is clear", "Поле очищено"))
    elif best_move() == null:
        lose(tr("No moves are left", "Ходов больше нет"))

# One stage of a cascade: pop what is lit, or let the balls fall a cell, or look for new lines.
function continue_cascade():
    if len(board.popping) > 0:
        for x, y in board.popping:
            board.balls[x][y] = 0
        board.waves.append(len(board.popping))
        add_score(len(board.popping))
        board.popping = set()
        board.delay = 2
    elif fall_once(board.balls):
        board.delay = 2
    else:
        light_up_lines()

# Drawing: a cell is 5 characters by 2

function column_of(x):
    return 4 + 5 * x

function row_of(y):
    return 20 - 2 * y

function draw_ball(x, y):
    ball = board.balls[x][y]
    colour = BALL_COLOURS[ball]
    if (x, y) in board.popping:
        colour = "white"
    draw(column_of(x), row_of(y), f" {ball}  ", "black", colour)
    draw(column_of(x), row_of(y) + 1, "▀▀▀▀", colour)

function draw_brackets(x, y, pair, colour):
    draw(column_of(x) - 1, row_of(y), pair[0], colour)
    draw(column_of(x) + 4, row_of(y), pair[1], colour)

function paint():
    remaining = sum([board.height - column.count(0) for column in board.balls])
    draw_status([tr("Balls ", "Шариков ") + str(remaining), score_text()])
    for y in range(board.height):
        draw(1, row_of(y), y, "grey")
    for x in range(board.width):
        draw(column_of(x) + 1, 22, x, "grey")
        for y in range(board.height):
            if board.balls[x][y] != 0:
                draw_ball(x, y)
    if len(board.waves) > 0:
        draw(65, 8, tr("Cascade", "Каскад"), "silver")
        draw(65, 9, "+".join([str(wave) for wave in board.waves]), "white")
    hint = board.hint
    if hint != null:
        draw(65, 12, tr("Hint", "Подсказка"), "silver")
        draw(65, 13, f"{hint.x} {hint.y} {hint.word}: {hint.popped}", "orange")
        draw_brackets(hint.x + hint.dx, hint.y + hint.dy, "()", "orange")
    draw(4, 1, board.notice, "orange")
    if cursor.holding:
        draw_brackets(cursor.x, cursor.y, "◄►", "yellow")
    else:
        draw_brackets(cursor.x, cursor.y, "►◄", "white")

CONTROLS = [("←↑↓→", tr("move, swap", "ход, обмен")), (tr("Space", "Пробел"), tr("take", "взять")),
            ("H", tr("hint", "подсказка"))]
play(tr("MATCH-3", "ТРИ В РЯД"), CONTROLS, start, update, paint)
