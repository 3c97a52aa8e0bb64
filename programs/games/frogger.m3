# Frogger: cross the road and the river, and fill all five homes before the time runs out.
import arcade

# The screen is 11 lanes of two rows each, counted from the top.
HOME_LANE = 0
START_LANE = 10
HOMES = [6, 22, 38, 54, 70]
FROG_WIDTH = 4
FROG = sprite(["#  #", "####", " ## ", "#  #"])
SECONDS_A_FROG = 30
LAST_LEVEL = 5
FIRST_LEVEL = option("level", 1, 1, LAST_LEVEL)

# Each lane repeats one picture every `period` columns, and slides at `speed` columns a second.
LANES = [
    {number: 1, river: true, speed: 5, period: 30, colour: "brown", picture: ["▄" * 16, "█" * 16]},
    {number: 2, river: true, speed: -6, period: 24, colour: "teal", picture: [" ▄▄ " * 3, "▐██▌" * 3]},
    {number: 3, river: true, speed: 8, period: 40, colour: "brown", picture: ["▄" * 24, "█" * 24]},
    {number: 4, river: true, speed: -4, period: 26, colour: "teal", picture: [" ▄▄ " * 4, "▐██▌" * 4]},
    {number: 6, river: false, speed: -6, period: 42, colour: "white", picture: ["▄██ ████████", "▀o▀▀▀o▀▀▀▀o▀"]},
    {number: 7, river: false, speed: 13, period: 50, colour: "red", picture: ["▄██▄▄▄", "▀o▀▀o▀"]},
    {number: 8, river: false, speed: -8, period: 30, colour: "cyan", picture: ["▄▄██▄▄", "▀o▀▀o▀"]},
    {number: 9, river: false, speed: 5, period: 27, colour: "yellow", picture: ["▄███▄▄", "▀o▀▀o▀"]}]

# `mishap` is what killed the frog, shown for a moment.
world = {level: 0, filled: [], mishap: null, shown: 0}
frog = {x: 0, lane: 0, furthest: 0, lives: 0, frames_left: 0}

function start():
    frog.lives = 3
    begin_level(FIRST_LEVEL)

function begin_level(level):
    world.level = level
    world.filled = []
    for lane in LANES:
        lane.offset = randint(0, lane.period - 1)
    bring_frog()

function bring_frog():
    frog.x = 38
    frog.lane = START_LANE
    frog.furthest = START_LANE
    frog.frames_left = SECONDS_A_FROG * FRAMES_A_SECOND
    world.mishap = null

# Columns a frame.
function drift(lane):
    return lane.speed * (0.8 + 0.2 * world.level) / FRAMES_A_SECOND

# Whether a car, a log or a turtle of this lane is in column x.
function covers(lane, x):
    return (x - lane.offset) mod lane.period < len(lane.picture[0])

function update():
    if world.mishap != null:
        world.shown += 1
        if world.shown == 30:
            bring_frog()
        return
    for dx, dy in arrows_pressed()[:1]:
        hop(dx, dy)
    for lane in LANES:
        lane.offset = (lane.offset + drift(lane)) mod lane.period
        if lane.number == frog.lane and lane.river:
            ride(lane)
        elif lane.number == frog.lane and (covers(lane, frog.x + 0.5) or covers(lane, frog.x + FROG_WIDTH - 0.5)):
            die(tr("Run over", "Лягушку задавили"))
    frog.frames_left -= 1
    if frog.lane == HOME_LANE:
        come_home()
    elif frog.frames_left == 0 and world.mishap == null:
        die(tr("Out of time", "Время вышло"))

function hop(dx, dy):
    frog.x = clamp(frog.x + FROG_WIDTH * dx, 0, 80 - FROG_WIDTH)
    frog.lane = min(START_LANE, frog.lane + dy)
    if frog.lane < frog.furthest:
        frog.furthest = frog.lane
        add_score(10)

function ride(lane):
    frog.x += drift(lane)
    middle = frog.x + FROG_WIDTH / 2
    if not (covers(lane, middle - 1) or covers(lane, middle + 1)):
        die(tr("Drowned", "Лягушка утонула"))
    elif not (0 <= middle <= 80):
        die(tr("Carried away", "Лягушку унесло течением"))

function come_home():
    free = [home for home in HOMES if abs(home - frog.x) <= 3.5 and home not in world.filled]
    if len(free) == 0:
        die(tr("Missed a free home", "Мимо свободного домика"))
        return
    world.filled.append(free[0])
    add_score(50 + 5 * seconds_left())
    bring_frog()
    if len(world.filled) == len(HOMES):
        add_score(500)
        if world.level == LAST_LEVEL:
            win(tr("Every frog is home", "Все лягушки дома"))
        else:
            begin_level(world.level + 1)

function die(mishap):
    world.mishap = mishap
    world.shown = 0
    frog.lives -= 1
    if frog.lives == 0:
        lose(mishap)

function seconds_left():
    return (frog.frames_left + FRAMES_A_SECOND - 1) div FRAMES_A_SECOND

function draw_scenery():
    draw_rectangle(0, 1, 80, 2, "▒", "green", "dark-green")
    draw_rectangle(0, 3, 80, 8, "  ~        ", "blue", "navy")
    for number in [5, START_LANE]:
        draw_rectangle(0, 1 + 2 * number, 80, 2, "░", "grey", "charcoal")
    for home in HOMES:
        draw_rectangle(home - 2, 1, FROG_WIDTH + 4, 2, " ", "white", "navy")
        if home in world.filled:
            draw_sprite(home, 2, FROG, "yellow")

function paint():
    homes = tr("Homes ", "Дома ") + f"{len(world.filled)}/{len(HOMES)}"
    draw_status([homes, level_text(world.level), lives_text(frog.lives), score_text()])
    draw_scenery()
    for lane in LANES:
        for x in range(int(lane.offset) - lane.period, 80, lane.period):
            draw(x, 1 + 2 * lane.number, "\n".join(lane.picture), lane.colour)
    timer_colour = "yellow"
    if seconds_left() <= 8:
        timer_colour = "red"
    draw(1, 22, tr("Time ", "Время ") + f"{seconds_left():2} " + "■" * ((seconds_left() + 1) div 2), timer_colour)
    if world.mishap == null:
        draw_sprite(frog.x, 2 + 4 * frog.lane, FROG, "green")
    else:
        draw_explosion(frog.x + 2, 4 + 4 * frog.lane, world.shown mod 6)
        draw_centred(11, f" {world.mishap} ", "yellow")

play(tr("FROGGER", "ЛЯГУШКА"), [("←↑↓→", tr("hop", "прыжок"))], start, update, paint)
