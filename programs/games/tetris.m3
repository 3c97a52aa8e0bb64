# Tetris: fit the falling pieces into full lines.
import arcade

WIDTH = 10
HEIGHT = 20
FIRST_LEVEL = option("level", 1, 1, 15)
LINE_POINTS = [0, 100, 300, 500, 800]

# A piece turns inside a square whose side is `span`.
SHAPES = [
    {colour: "cyan", span: 4, blocks: sprite(["", "####"])},
    {colour: "yellow", span: 2, blocks: sprite(["##", "##"])},
    {colour: "magenta", span: 3, blocks: sprite([" # ", "###"])},
    {colour: "green", span: 3, blocks: sprite([" ##", "## "])},
    {colour: "red", span: 3, blocks: sprite(["## ", " ##"])},
    {colour: "blue", span: 3, blocks: sprite(["#  ", "###"])},
    {colour: "orange", span: 3, blocks: sprite(["  #", "###"])}]

# Where a piece tries to move when there is no room to turn in place.
KICKS = [(0, 0), (-1, 0), (1, 0), (0, -1), (-2, 0), (2, 0)]

# A cell of the well holds a colour, or null. Full rows flash for a moment before they go.
well = {rows: [], full_rows: [], flash: 0, cleared: 0, bag: []}
piece = {shape: null, blocks: [], x: 0, y: 0, waited: 0}

function start():
    well.rows = [[null] * WIDTH for y in range(HEIGHT)]
    well.full_rows = []
    well.cleared = 0
    well.bag = []
    bring_piece()

function level():
    return FIRST_LEVEL + well.cleared div 10

# Pieces come in shuffled bags of all seven, so none stays away for long.
function bring_piece():
    if len(well.bag) < 2:
        shapes = list(SHAPES)
        shuffle(shapes)
        well.bag = well.bag + shapes
    piece.shape = well.bag.pop(0)
    piece.blocks = piece.shape.blocks
    piece.x = (WIDTH - piece.shape.span) div 2
    piece.y = -piece.blocks[0][1]
    piece.waited = 0
    if not fits(piece.blocks, piece.x, piece.y):
        overflow()

function overflow():
    lose(tr("The well is full", "Стакан полон"))

function fits(blocks, x, y):
    for dx, dy in blocks:
        if x + dx < 0 or x + dx >= WIDTH or y + dy >= HEIGHT:
            return false
        if y + dy >= 0 and well.rows[y + dy][x + dx] != null:
            return false
    return true

function try_place(blocks, dx, dy):
    if not fits(blocks, piece.x + dx, piece.y + dy):
        return false
    piece.blocks = blocks
    piece.x += dx
    piece.y += dy
    return true

function turn_piece(quarters):
    blocks = piece.blocks
    for quarter in range(quarters):
        blocks = [(piece.shape.span - 1 - y, x) for x, y in blocks]
    for dx, dy in KICKS:
        if try_place(blocks, dx, dy):
            return

function room_below():
    distance = 0
    while fits(piece.blocks, piece.x, piece.y + distance + 1):
        distance += 1
    return distance

function update():
    if len(well.full_rows) > 0:
        well.flash -= 1
        if well.flash == 0:
            remove_full_rows()
        return
    for key in pressed_keys():
        if key == "space":
            add_score(2 * room_below())
            piece.y += room_below()
            settle()
            return
        obey(key)
    fall()

function obey(key):
    if key in ["left", "a"]:
        try_place(piece.blocks, -1, 0)
    elif key in ["right", "d"]:
        try_place(piece.blocks, 1, 0)
    elif key in ["up", "w", "x"]:
        turn_piece(1)
    elif key == "z":
        turn_piece(3)
    elif key in ["down", "s"] and try_place(piece.blocks, 0, 1):
        add_score(1)
        piece.waited = 0

# A piece that has landed can still slide for half a second.
function fall():
    piece.waited += 1
    if room_below() == 0:
        if piece.waited >= 15:
            settle()
    elif piece.waited >= 24 * 0.8 ** (level() - 1):
        piece.y += 1
        piece.waited = 0

function settle():
    for dx, dy in piece.blocks:
        if piece.y + dy < 0:
            overflow()
            return
        well.rows[piece.y + dy][piece.x + dx] = piece.shape.colour
    well.full_rows = [y for y in range(HEIGHT) if null not in well.rows[y]]
    well.flash = 8
    if len(well.full_rows) == 0:
        bring_piece()

function remove_full_rows():
    for y in well.full_rows:
        well.rows.pop(y)
        well.rows.insert(0, [null] * WIDTH)
    add_score(LINE_POINTS[len(well.full_rows)] * level())
    well.cleared += len(well.full_rows)
    well.full_rows = []
    bring_piece()

function draw_blocks(blocks, x, y, text, colour):
    for dx, dy in blocks:
        if y + dy >= 0:
            draw(30 + 2 * (x + dx), 2 + y + dy, text, colour)

function paint():
    draw_status([tr("Lines ", "Линии ") + str(well.cleared), level_text(level()), score_text()])
    draw_border(29, 1, 2 * WIDTH + 2, HEIGHT + 2, "silver")
    draw_rectangle(30, 2, 2 * WIDTH, HEIGHT, " ·", "charcoal")
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if well.rows[y][x] != null:
                draw(30 + 2 * x, 2 + y, "██", well.rows[y][x])
    for y in well.full_rows:
        draw_rectangle(30, 2 + y, 2 * WIDTH, 1, "▒", "white")
    if len(well.full_rows) == 0:
        draw_blocks(piece.blocks, piece.x, piece.y + room_below(), "░░", piece.shape.colour)
        draw_blocks(piece.blocks, piece.x, piece.y, "██", piece.shape.colour)

    draw_border(54, 8, 12, 6, "grey")
    draw(56, 8, tr(" Next ", " Далее "), "white")
    draw_blocks(well.bag[0].blocks, 13, 8, "██", well.bag[0].colour)

CONTROLS = [("←→", tr("move", "сдвиг")), ("↑", tr("turn", "поворот")), ("↓", tr("lower", "вниз")),
            (tr("Space", "Пробел"), tr("drop", "бросить"))]
play(tr("TETRIS", "ТЕТРИС"), CONTROLS, start, update, paint)
