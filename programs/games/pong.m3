# Pong: get the ball past the other paddle. All places are in dots.
import duel

TOP = 3
BOTTOM = 45
MIDDLE = (TOP + BOTTOM) / 2
PADDLE_REACH = 4
PADDLE_SPEED = 1.2
COMPUTER_SPEED = 0.65

# A paddle's `face` is the line that the ball bounces off. `aim` is the part of it that the computer hits with.
paddles = [{x: 2, face: 4, y: 0, aim: 0}, {x: 77, face: 76, y: 0, aim: 0}]
ball = {x: 0, y: 0, dx: 0, dy: 0, speed: 0, delay: 0}

function start():
    start_duel(11)
    for paddle in paddles:
        paddle.y = MIDDLE
    serve(LEFT_SIDE)

function serve(receiver):
    ball.x, ball.y = 40, MIDDLE
    ball.speed = 0.9
    ball.delay = 30
    send_ball(receiver, uniform(-0.4, 0.4))

function send_ball(receiver, angle):
    ball.dx = [-1, 1][receiver] * ball.speed * cos(angle)
    ball.dy = ball.speed * sin(angle)
    paddles[receiver].aim = uniform(-PADDLE_REACH, PADDLE_REACH)

function update():
    choose_players(start)
    if duel.players == 2:
        slide(paddles[LEFT_SIDE], PADDLE_SPEED * steer("w", "s"))
        slide(paddles[RIGHT_SIDE], PADDLE_SPEED * steer("up", "down"))
    else:
        slide(paddles[LEFT_SIDE], PADDLE_SPEED * clamp(steer("w", "s") + steer("up", "down"), -1, 1))
        play_for_computer(paddles[RIGHT_SIDE])
    if ball.delay > 0:
        ball.delay -= 1
    else:
        move_ball()

function slide(paddle, distance):
    paddle.y = clamp(paddle.y + distance, TOP + PADDLE_REACH, BOTTOM - PADDLE_REACH)

# The computer only follows the ball, and not very fast, so a steep shot can beat it.
function play_for_computer(paddle):
    target = MIDDLE
    if ball.dx > 0 and ball.x > 30:
        target = ball.y + paddle.aim
    slide(paddle, clamp(target - paddle.y, -COMPUTER_SPEED, COMPUTER_SPEED))

function move_ball():
    before = ball.x
    ball.x += ball.dx
    ball.y += ball.dy
    if ball.y < TOP + 1 or ball.y > BOTTOM - 1:
        ball.y = clamp(ball.y, TOP + 1, BOTTOM - 1)
        ball.dy = -ball.dy

    receiver = LEFT_SIDE
    if ball.dx > 0:
        receiver = RIGHT_SIDE
    paddle = paddles[receiver]
    crossed = min(before, ball.x) <= paddle.face <= max(before, ball.x)
    if crossed and abs(ball.y - paddle.y) <= PADDLE_REACH + 1:
        # The paddle's ends send the ball off steeply, and every hit makes it faster.
        ball.x = paddle.face
        ball.speed = min(2.2, ball.speed + 0.07)
        send_ball(1 - receiver, 0.9 * (ball.y - paddle.y) / (PADDLE_REACH + 1))
    elif ball.x < 0 or ball.x > 80:
        award_point(1 - receiver)
        serve(receiver)

function paint():
    draw_points()
    draw_rectangle(0, 1, 80, 1, "▀", "silver")
    draw_rectangle(0, 22, 80, 1, "▄", "silver")
    draw_rectangle(39, 2, 2, 20, "▄", "charcoal")
    for side, paddle in enumerate(paddles):
        for dy in range(-PADDLE_REACH, PADDLE_REACH):
            draw_dot(paddle.x, paddle.y + dy + 0.5, SIDE_COLOURS[side])
    draw_sprite(ball.x - 0.5, ball.y - 0.5, [(0, 0), (1, 0), (0, 1), (1, 1)], "white")

CONTROLS = [("W S", tr("left", "левый")), ("↑↓", tr("right", "правый")), ("1 2", tr("players", "число игроков"))]
play(tr("PONG", "ПОНГ"), CONTROLS, start, update, paint)
