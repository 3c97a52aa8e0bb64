# Volleyball: land the ball on the other side, in three touches at most.
# Places are in dots, and speeds in dots a frame.
import duel

FLOOR = 44
NET_X = 40
NET_TOP = 28
BALL_RADIUS = 2
HEAD_RADIUS = 3.5
STANDING = FLOOR - 5
BALL_GRAVITY = 0.035
PLAYER_GRAVITY = 0.12
RUN_SPEED = 0.9
JUMP_SPEED = 1.7
HIT_SPEED = 1.25

BALL = sprite([" ## ", "####", "####", " ## "])
BODIES = [sprite(["  ###  ", " ### # ", "#######", "#######", " ##### ", " ##### ", " ## ## ", " ## ## "]),
          sprite(["  ###  ", " # ### ", "#######", "#######", " ##### ", " ##### ", " ## ## ", " ## ## "])]

# A player's place is the middle of the head. `aim` is how far behind the ball the computer stands.
players = [{x: 0, y: 0, dy: 0, lowest: 3.5, highest: NET_X - 4.5, aim: 0},
           {x: 0, y: 0, dy: 0, lowest: NET_X + 4.5, highest: 76.5, aim: 0}]
ball = {x: 0, y: 0, dx: 0, dy: 0}
rally = {served: false, server: 0, side: 0, touches: 0, touched_at: 0, notice: null, waited: 0}

function start():
    start_duel(7)
    set_up_serve(LEFT_SIDE)

# The ball hangs above the server until a jump hits it.
function set_up_serve(server):
    for side, player in enumerate(players):
        player.x, player.y, player.dy = [18, 62][side], STANDING, 0
    ball.x, ball.y = [20, 60][server], 28
    ball.dx, ball.dy = 0, 0
    rally.served = false
    rally.server = server
    rally.side = server
    rally.touches = 0
    rally.touched_at = -100
    rally.notice = null
    rally.waited = 0

function update():
    choose_players(start)
    rally.waited += 1
    if rally.notice != null:
        if rally.waited == 40:
            set_up_serve(rally.server)
        return
    if duel.players == 2:
        move_player(players[LEFT_SIDE], steer("a", "d"), pressure("w") == 1)
        move_player(players[RIGHT_SIDE], steer("left", "right"), pressure("up") == 1)
    else:
        move_player(players[LEFT_SIDE], steer_sideways(), max(pressure("w"), pressure("up"), pressure("space")) == 1)
        play_for_computer(players[RIGHT_SIDE])
    if rally.served:
        move_ball()
    for side in [LEFT_SIDE, RIGHT_SIDE]:
        if rally.notice == null and side == side_of_ball():
            touch(side)

function side_of_ball():
    if ball.x < NET_X:
        return LEFT_SIDE
    return RIGHT_SIDE

function move_player(player, run, jump):
    player.x = clamp(player.x + RUN_SPEED * run, player.lowest, player.highest)
    if jump and player.y == STANDING:
        player.dy = -JUMP_SPEED
    player.dy += PLAYER_GRAVITY
    player.y += player.dy
    if player.y >= STANDING:
        player.y, player.dy = STANDING, 0

# Where the ball will be when it comes down to the players' heads.
function landing_place():
    drop = max(0, STANDING - 6 - ball.y)
    frames = (sqrt(ball.dy ** 2 + 2 * BALL_GRAVITY * drop) - ball.dy) / BALL_GRAVITY
    x = ball.x + ball.dx * frames
    return min(x, 2 * (80 - BALL_RADIUS) - x)

# Now and then the computer misjudges the ball, or it could never be beaten.
function choose_aim():
    if randint(1, 6) == 1:
        return uniform(-6, 9)
    return uniform(1.2, 3.2)

function play_for_computer(player):
    target = 60
    if not rally.served:
        target = player.x
        jump = rally.server == RIGHT_SIDE and rally.waited > 30
    else:
        if landing_place() > NET_X:
            target = landing_place() + player.aim
        jump = abs(ball.x - player.x) < 4 and abs(ball.dx) < 0.4 and ball.dy > 0 and 18 < ball.y < 24
    move_player(player, clamp(target - player.x, -0.7, 0.7), jump)

function move_ball():
    ball.dy += BALL_GRAVITY
    ball.x += ball.dx
    ball.y += ball.dy
    if not (BALL_RADIUS <= ball.x <= 80 - BALL_RADIUS):
        ball.x = clamp(ball.x, BALL_RADIUS, 80 - BALL_RADIUS)
        ball.dx = -ball.dx
    # The ball bounces off the point of the net that is nearest to it.
    bounce(NET_X, max(NET_TOP, ball.y), BALL_RADIUS + 1, 0.8)
    if side_of_ball() != rally.side:
        rally.side = side_of_ball()
        rally.touches = 0
    if ball.y >= FLOOR - BALL_RADIUS:
        end_rally(1 - rally.side, tr("The ball is down", "Мяч упал"))

# If the ball is within `reach` of (x, y), moves it out and gives the direction away from there.
function push_out(x, y, reach):
    distance = sqrt((ball.x - x) ** 2 + (ball.y - y) ** 2)
    if distance >= reach or distance == 0:
        return null
    away = ((ball.x - x) / distance, (ball.y - y) / distance)
    ball.x, ball.y = x + reach * away[0], y + reach * away[1]
    return away

function bounce(x, y, reach, springiness):
    away = push_out(x, y, reach)
    if away != null:
        approach = min(0, ball.dx * away[0] + ball.dy * away[1])
        ball.dx -= (1 + springiness) * approach * away[0]
        ball.dy -= (1 + springiness) * approach * away[1]

# The ball flies straight away from the head, and faster from a jump.
function touch(side):
    player = players[side]
    away = push_out(player.x, player.y, HEAD_RADIUS + BALL_RADIUS)
    if away == null:
        return
    speed = HIT_SPEED + max(0, -player.dy) * 0.15
    ball.dx, ball.dy = speed * away[0], speed * away[1]
    rally.served = true
    # A ball that rolls on the head for a few frames is still one touch.
    if game.frame - rally.touched_at > 10:
        rally.touches += 1
        rally.touched_at = game.frame
        players[RIGHT_SIDE].aim = choose_aim()
    if rally.touches > 3:
        end_rally(1 - side, tr("Four touches", "Четыре касания"))

# Whoever wins a rally serves next.
function end_rally(winner, reason):
    rally.notice = reason
    rally.waited = 0
    rally.server = winner
    award_point(winner)

function paint():
    draw_points()
    draw_rectangle(0, FLOOR div 2, 80, 1, "▓", "sand")
    draw_rectangle(NET_X - 1, NET_TOP div 2, 2, (FLOOR - NET_TOP) div 2, "▒", "white")
    for side, player in enumerate(players):
        draw_sprite(player.x - 3, player.y - 3, BODIES[side], SIDE_COLOURS[side])
    draw([2, 66][rally.side], 2, tr("Touches ", "Касания ") + "●" * rally.touches + "○" * (3 - rally.touches), "silver")
    if ball.y >= 4:
        draw_sprite(ball.x - 1.5, ball.y - 1.5, BALL, "white")
    else:
        draw(ball.x, 1, "▲", "white")
    if rally.notice != null:
        draw_centred(9, rally.notice, "yellow")
    elif not rally.served:
        draw_centred(9, side_name(rally.server) + tr(" serves: jump at the ball", " подаёт: прыжок к мячу"), "silver")

CONTROLS = [("A W D", tr("left", "левый")), ("←↑→", tr("right", "правый")), ("1 2", tr("players", "число игроков"))]
play(tr("VOLLEYBALL", "ВОЛЕЙБОЛ"), CONTROLS, start, update, paint)
