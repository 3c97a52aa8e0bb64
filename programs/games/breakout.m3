# Breakout: knock out every brick. The ball and the paddle move in dots; a brick is 6 dots by 2.
import arcade

# A digit is the number of hits that a brick takes.
LEVELS = [
    ["             ",
     "1111111111111",
     "1111111111111",
     "1111111111111"],
    ["      2      ",
     "     121     ",
     "    11211    ",
     "   1112111   ",
     "  111121111  ",
     " 11111211111 "],
    ["1 1 1 1 1 1 1",
     " 1 1 1 1 1 1 ",
     "2 2 2 2 2 2 2",
     " 1 1 1 1 1 1 ",
     "1 1 1 1 1 1 1",
     " 2 2 2 2 2 2 "],
    ["  111   111  ",
     " 12221 12221 ",
     " 12222122221 ",
     "  122222221  ",
     "    12221    ",
     "      1      "],
    ["2 2 2   2 2 2",
     "22222   22222",
     "21112 2 21112",
     "2111222221112",
     "2111211121112",
     "22222   22222"]]
ROW_COLOURS = ["red", "orange", "yellow", "green", "cyan", "magenta"]
FIRST_LEVEL = option("level", 1, 1, len(LEVELS))
PADDLE_TOP = 43
PADDLE_REACH = 6

# `bricks` maps (column, row) to the hits that are still needed.
wall = {level: 0, bricks: {}}
paddle = {x: 40, lives: 0}
ball = {x: 0, y: 0, dx: 0, dy: 0, speed: 0, flying: false}

function start():
    paddle.x = 40
    paddle.lives = 3
    build_wall(FIRST_LEVEL)

function build_wall(level):
    wall.level = level
    wall.bricks = {}
    for row, line in enumerate(LEVELS[level - 1]):
        for column, hits in enumerate(line):
            if hits != " ":
                wall.bricks[(column, row)] = int(hits)
    take_ball()

function take_ball():
    ball.flying = false
    ball.speed = 0.7 + 0.05 * wall.level
    ball.x = paddle.x + 2
    ball.y = PADDLE_TOP - 1

function update():
    paddle.x = clamp(paddle.x + 1.6 * steer_sideways(), 1 + PADDLE_REACH, 79 - PADDLE_REACH)
    if not ball.flying:
        take_ball()
        if pressed("space") or pressed("up") or pressed("w"):
            ball.flying = true
            bounce_off_paddle()
    # Two half moves, so that the ball never skips a dot.
    for half in range(2):
        if ball.flying and game.ending == null:
            fly(ball.speed / 2)

# The further from the paddle's middle the ball lands, the flatter it flies off.
function bounce_off_paddle():
    angle = (ball.x - paddle.x) / PADDLE_REACH
    ball.dx = sin(angle)
    ball.dy = -cos(angle)
    ball.speed = min(1.4, ball.speed + 0.02)

# Moving across and then down, separately, shows which side of a brick was hit.
function fly(distance):
    x = ball.x + ball.dx * distance
    if x < 1 or x >= 79 or hit_brick(x, ball.y):
        ball.dx = -ball.dx
    else:
        ball.x = x
    y = ball.y + ball.dy * distance
    if y < 3 or hit_brick(ball.x, y):
        ball.dy = -ball.dy
    elif ball.dy > 0 and int(y) == PADDLE_TOP and abs(ball.x - paddle.x) <= PADDLE_REACH + 1:
        bounce_off_paddle()
    else:
        ball.y = y

    if len(wall.bricks) == 0:
        finish_level()
    elif ball.y >= 46:
        lose_ball()

function hit_brick(x, y):
    place = (int(x - 1) div 6, int(y) div 2 - 4)
    if place not in wall.bricks:
        return false
    wall.bricks[place] -= 1
    if wall.bricks[place] == 0:
        wall.bricks.pop(place)
        add_score(10 * (6 - place[1]))
    return true

function finish_level():
    add_score(100 * paddle.lives)
    if wall.level == len(LEVELS):
        win(tr("Every wall is down", "Все стены разбиты"))
    else:
        build_wall(wall.level + 1)

function lose_ball():
    paddle.lives -= 1
    take_ball()
    if paddle.lives == 0:
        lose(tr("That was your last ball", "Это был последний мяч"))

function paint():
    draw_status([level_text(wall.level), lives_text(paddle.lives), score_text()])
    draw_rectangle(0, 1, 80, 1, "▀", "grey")
    draw_rectangle(0, 1, 1, 22, "█", "grey")
    draw_rectangle(79, 1, 1, 22, "█", "grey")
    for place, hits in wall.bricks.items():
        if hits == 1:
            draw(1 + 6 * place[0], 4 + place[1], "▐████▌", ROW_COLOURS[place[1]])
        else:
            draw(1 + 6 * place[0], 4 + place[1], "▐▓▓▓▓▌", "silver")
    for dx in range(-PADDLE_REACH, PADDLE_REACH):
        draw_dot(paddle.x + dx + 0.5, PADDLE_TOP, "cyan")
    draw_dot(ball.x, ball.y, "white")
    if not ball.flying and game.ending == null:
        draw_centred(15, tr("Press Space to serve", "Нажмите пробел, чтобы подать"), "silver")

CONTROLS = [("←→", tr("move", "движение")), (tr("Space", "Пробел"), tr("serve", "подача"))]
play(tr("BREAKOUT", "АРКАНОИД"), CONTROLS, start, update, paint)
