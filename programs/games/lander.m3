# Lunar Lander: come down gently on a pad. Places are in dots, and speeds in dots a second.
import arcade

GRAVITY = 1.6
ENGINE = 4.4
SIDE_ENGINE = 2.6
SAFE_FALL = 3
SAFE_DRIFT = 2
LAST_LEVEL = 5
FIRST_LEVEL = option("level", 1, 1, LAST_LEVEL)

# The ship's place is its top left corner.
SHIP = sprite([" ### ", "#####", " # # ", "#   #"])
SHIP_WIDTH = 5
SHIP_HEIGHT = 4

# `ground` has the height of the surface in each column. `result` is shown for a moment after a touchdown.
moon = {level: 0, ground: [], pads: [], stars: [], result: null, shown: 0}
ship = {x: 0, y: 0, dx: 0, dy: 0, fuel: 0, thrust: 0, push: 0, lives: 0, crashed: false}

function start():
    ship.lives = 3
    begin_level(FIRST_LEVEL)

function begin_level(level):
    moon.level = level
    moon.stars = [(randint(0, 79), randint(1, 14)) for star in range(30)]
    moon.ground = []
    height = 38
    slope = 0
    for x in range(80):
        slope = clamp(slope + uniform(-0.8, 0.8) + (37 - height) * 0.03, -1.5, 1.5)
        height = clamp(height + slope, 30 - 2 * level, 43)
        moon.ground.append(int(height))
    # One pad in each third of the screen. The narrower it is, the more it pays.
    moon.pads = [{width: 13, bonus: 1}, {width: 10, bonus: 2}, {width: 7, bonus: 4}]
    shuffle(moon.pads)
    for third, pad in enumerate(moon.pads):
        pad.x = 26 * third + randint(2, 25 - pad.width)
        pad.y = min(42, moon.ground[pad.x + pad.width div 2] div 2 * 2)
        for x in range(pad.x, pad.x + pad.width):
            moon.ground[x] = pad.y
    launch()

function launch():
    ship.x, ship.y = 10, 3
    ship.dx, ship.dy = 2, 0
    ship.fuel = 110 - 10 * moon.level
    ship.thrust, ship.push = 0, 0
    ship.crashed = false
    moon.result = null

function update():
    if moon.result != null:
        moon.shown += 1
        if moon.shown == 60 and ship.crashed:
            launch()
        elif moon.shown == 60:
            begin_level(moon.level + 1)
        return
    fly(1 / FRAMES_A_SECOND)
    if altitude() <= 0:
        touch_down()

function fly(seconds):
    ship.thrust, ship.push = 0, 0
    if ship.fuel > 0:
        ship.thrust = max(pressure("up"), pressure("w"), pressure("space"))
        ship.push = steer_sideways()
    ship.fuel = max(0, ship.fuel - (8 * ship.thrust + 3 * abs(ship.push)) * seconds)
    ship.dx += SIDE_ENGINE * ship.push * seconds
    ship.dy += (GRAVITY - ENGINE * ship.thrust) * seconds
    ship.x += ship.dx * seconds
    ship.y += ship.dy * seconds
    # The edges of the screen stop the ship without harm.
    if not (0 <= ship.x <= 80 - SHIP_WIDTH):
        ship.x, ship.dx = clamp(ship.x, 0, 80 - SHIP_WIDTH), 0
    if ship.y < 2:
        ship.y, ship.dy = 2, 0

function altitude():
    x = int(ship.x)
    return min(moon.ground[x:x + SHIP_WIDTH]) - ship.y - SHIP_HEIGHT

function touch_down():
    moon.shown = 0
    ship.thrust, ship.push = 0, 0
    below = [pad for pad in moon.pads if pad.x <= int(ship.x) <= pad.x + pad.width - SHIP_WIDTH]
    if len(below) == 0:
        crash(tr("Crashed on the rocks", "Корабль разбился о скалы"))
    elif ship.dy > SAFE_FALL:
        crash(tr("Crashed: falling too fast", "Авария: слишком быстрый спуск"))
    elif abs(ship.dx) > SAFE_DRIFT:
        crash(tr("Crashed: drifting too fast", "Авария: слишком быстрый снос"))
    else:
        points = (50 + int(ship.fuel)) * below[0].bonus
        add_score(points)
        moon.result = tr("A soft landing! +", "Мягкая посадка! +") + str(points)
        if moon.level == LAST_LEVEL:
            win(tr("Every mission is flown", "Все полёты завершены"))

function crash(reason):
    moon.result = reason
    ship.crashed = true
    ship.lives -= 1
    if ship.lives == 0:
        lose(reason)

function draw_gauge(row, label, value, is_safe):
    colour = "red"
    if is_safe:
        colour = "green"
    draw(64, row, f"{label:<8}{value:6.1f} ", colour)

function draw_ship():
    draw_sprite(ship.x, ship.y, SHIP, "white")
    if ship.thrust > 0:
        for dy in range(1 + int(2 * ship.thrust) + game.frame mod 2):
            draw_dot(ship.x + 2, ship.y + 3 + dy, ["yellow", "orange", "red", "red"][dy])
    if ship.push > 0:
        draw_dot(ship.x - 1, ship.y + 1, "orange")
    elif ship.push < 0:
        draw_dot(ship.x + SHIP_WIDTH, ship.y + 1, "orange")

function paint():
    draw_status([level_text(moon.level), lives_text(ship.lives), score_text()])
    for x, y in moon.stars:
        draw(x, y, "·", "grey")
    for x, height in enumerate(moon.ground):
        draw_rectangle(x, (height + 1) div 2, 1, 23 - (height + 1) div 2, "█", "grey")
        draw_dot(x, height, "silver")
    for pad in moon.pads:
        draw(pad.x, pad.y div 2, "▀" * pad.width, "green", "grey")
        draw(pad.x + pad.width div 2 - 1, pad.y div 2 + 1, f"x{pad.bonus}", "white", "grey")
    draw_gauge(2, tr("Fuel", "Топливо"), ship.fuel, ship.fuel > 15)
    draw_gauge(3, tr("Fall", "Спуск"), ship.dy, ship.dy <= SAFE_FALL)
    draw_gauge(4, tr("Drift", "Снос"), ship.dx, abs(ship.dx) <= SAFE_DRIFT)
    draw_gauge(5, tr("Height", "Высота"), max(0, altitude()), true)
    if ship.crashed:
        draw_explosion(ship.x + 2, ship.y + 2, moon.shown mod 20)
    else:
        draw_ship()
    if moon.result != null and game.ending == null:
        draw_message([moon.result], "yellow")

CONTROLS = [("↑", tr("engine", "двигатель")), ("←→", tr("side engines", "боковые двигатели"))]
play(tr("LUNAR LANDER", "ПОСАДКА НА ЛУНУ"), CONTROLS, start, update, paint)
