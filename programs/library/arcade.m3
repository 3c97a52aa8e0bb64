# What the arcade games share: the main loop, the bars above and below, steering and a few ways to draw.
# The screen is 80 by 24. A game has rows 1 to 22 for itself, which are dots 2 to 45.

FRAMES_A_SECOND = 30
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
          "a": (-1, 0), "d": (1, 0), "w": (0, -1), "s": (0, 1)}

game = {score: 0, best: 0, frame: 0, paused: false, ending: null, won: false}

# Runs a game until the player quits. `start` sets up a new game, `update` moves it on by one frame,
# and `paint` draws it. `controls` is a list of (key, what it does).
function play(title, controls, start, update, paint):
    frame_rate(FRAMES_A_SECOND)
    controls = controls + common_controls()
    restart(start)
    while true:
        clear_screen()
        draw_rectangle(0, 0, 80, 1, " ", "white", "charcoal")
        draw(1, 0, title, "yellow")
        paint()
        draw_controls(23, 80, controls)
        draw_notice()
        next_frame()

        if quit_pressed():
            return
        if pressed("r") or (game.ending != null and pressed("enter")):
            restart(start)
        elif game.ending == null:
            if pressed("p"):
                game.paused = not game.paused
            if not game.paused:
                game.frame += 1
                update()

function restart(start):
    game.score = 0
    game.frame = 0
    game.paused = false
    game.ending = null
    start()

function quit_pressed():
    return pressed("q") or pressed("escape")

function add_score(points):
    game.score += points
    game.best = max(game.best, game.score)

function win(text):
    game.ending = text
    game.won = true

function lose(text):
    game.ending = text
    game.won = false

# Words and numbers

function tr(english, russian):
    if language() == "ru":
        return russian
    return english

function clamp(value, lowest, highest):
    return max(lowest, min(highest, value))

# True and false by turns, for `frames` frames each.
function blink(frames):
    return (game.frame div frames) mod 2 == 0

# Keys

# The directions (dx, dy) pressed since the last frame, on the arrows or on W, A, S and D.
function arrows_pressed():
    return [ARROWS[key] for key in pressed_keys() if key in ARROWS]

# From -1 to 1: which of two opposite keys is held, and how firmly.
function steer(back, forth):
    return pressure(forth) - pressure(back)

function steer_sideways():
    return clamp(steer("left", "right") + steer("a", "d"), -1, 1)

# The bars

function common_controls():
    return [("P", tr("pause", "пауза")), ("R", tr("restart", "заново")), ("Q", tr("quit", "выход"))]

function draw_controls(row, width, controls):
    draw_rectangle(0, row, width, 1, " ", "white", "charcoal")
    column = 1
    for key, action in controls:
        draw(column, row, key, "yellow")
        draw(column + len(key) + 1, row, action, "silver")
        column += len(key) + len(action) + 3

# Writes a list of texts at the right end of the top bar.
function draw_status(texts):
    line = "   ".join(texts)
    draw(79 - len(line), 0, line, "white")

function score_text():
    return tr("Score ", "Счёт ") + str(game.score) + tr("   Best ", "   Рекорд ") + str(game.best)

function level_text(number):
    return tr("Level ", "Уровень ") + str(number)

function lives_text(number):
    return tr("Lives ", "Жизни ") + "♥" * number + "·" * (3 - number)

function draw_notice():
    if game.ending != null:
        advice = tr("R: play again   Q: quit", "R: сыграть ещё   Q: выйти")
        if game.won:
            draw_message([tr("VICTORY", "ПОБЕДА"), game.ending, advice], "green")
        else:
            draw_message([tr("GAME OVER", "ИГРА ОКОНЧЕНА"), game.ending, advice], "red")
    elif game.paused:
        draw_message([tr("PAUSED", "ПАУЗА"), tr("P: go on", "P: продолжить")], "yellow")

# Drawing

function draw_centred(row, text, colour):
    draw((80 - len(text)) div 2, row, text, colour)

function draw_border(x, y, width, height, colour):
    draw(x, y, "┌" + "─" * (width - 2) + "┐", colour)
    draw_rectangle(x, y + 1, 1, height - 2, "│", colour)
    draw_rectangle(x + width - 1, y + 1, 1, height - 2, "│", colour)
    draw(x, y + height - 1, "└" + "─" * (width - 2) + "┘", colour)

# A box over the game, with its first line in colour.
function draw_message(lines, colour):
    width = max([len(line) for line in lines]) + 6
    x = (80 - width) div 2
    draw_rectangle(x, 2, width, len(lines) + 2, " ", "white", "black")
    draw_border(x, 2, width, len(lines) + 2, colour)
    draw_centred(3, lines[0], colour)
    for number in range(1, len(lines)):
        draw_centred(3 + number, lines[number], "white")

# Turns a picture, rows with `#` for each dot, into a list of (x, y).
function sprite(rows):
    return [(x, y) for y in range(len(rows)) for x in range(len(rows[y])) if rows[y][x] == "#"]

function draw_sprite(x, y, dots, colour):
    for dx, dy in dots:
        draw_dot(x + dx, y + dy, colour)

# Rings of sparks around (x, y), `age` frames after the bang.
function draw_explosion(x, y, age):
    for spark in range(12):
        reach = (1 + age * 0.3) * (1 - spark mod 2 * 0.5)
        draw_dot(x + reach * cos(spark * 0.52), y + reach * sin(spark * 0.52), ["yellow", "orange", "red"][spark mod 3])
