# Pac-Man: eat every dot. A power pellet lets you eat the ghosts for a while.
import arcade

# `.` is a dot, `o` a power pellet and `-` the ghosts' door. The row that is open at both ends is the tunnel.
MAZE = [
    "#############################",
    "#......#.............#......#",
    "#.####.#.###########.#.####.#",
    "#o####.................####o#",
    "#......###.###.###.###......#",
    "###.##...#...#.#...#...##.###",
    "###.####.###.#.#.###.####.###",
    "###......           ......###",
    "###.###### ###-### ######.###",
    "   ....... #     # .......   ",
    "###.##.### ####### ###.##.###",
    "###.##.###         ###.##.###",
    "#......###.#######.###......#",
    "#.####.................####.#",
    "#...##.#####.###.#####.##...#",
    "###.##.....#.. ..#.....##.###",
    "#...######.###.###.######...#",
    "#o###......#.....#......###o#",
    "#.###.######.###.######.###.#",
    "#...........................#",
    "#############################"]
WIDTH = len(MAZE[0])
HEIGHT = len(MAZE)
START = (14, 15)
DEN = (14, 9)
PORCH = (14, 7)
HEADINGS = [(0, -1), (-1, 0), (0, 1), (1, 0)]
MOUTHS = ["\\/", ">)", "/\\", "(<"]
LAST_LEVEL = 5
FIRST_LEVEL = option("level", 1, 1, LAST_LEVEL)

# `food` maps a cell to its sign. `power` counts the frames that the ghosts stay scared.
world = {level: 0, food: {}, ghosts: [], clock: 0, power: 0, reward: 0, frozen: 0, notice: ""}
pacman = {place: START, heading: (-1, 0), wish: (-1, 0), progress: 0, lives: 0, caught: false}

# The maze

function neighbour(place, heading):
    return ((place[0] + heading[0]) mod WIDTH, place[1] + heading[1])

function sign_at(place):
    return MAZE[place[1]][place[0]]

function is_open(place):
    return sign_at(place) not in "#-"

function squared_distance(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2

# A breadth-first search from `goal`: for each cell, the heading that leads there soonest.
function signposts(goal):
    posts = {}
    posts[goal] = (0, 0)
    waiting = [goal]
    while len(waiting) > 0:
        place = waiting.pop(0)
        for dx, dy in HEADINGS:
            near = neighbour(place, (dx, dy))
            if sign_at(near) != "#" and near not in posts:
                posts[near] = (-dx, -dy)
                waiting.append(near)
    return posts

WAY_HOME = signposts(DEN)
WAY_OUT = signposts(PORCH)

# The four ways to hunt. Each gives the cell that a ghost aims for.

function ahead_of_pacman(cells):
    return (pacman.place[0] + cells * pacman.heading[0], pacman.place[1] + cells * pacman.heading[1])

function chase(ghost):
    return pacman.place

function ambush(ghost):
    return ahead_of_pacman(4)

# Comes from the side opposite the red ghost.
function flank(ghost):
    x, y = ahead_of_pacman(2)
    partner = world.ghosts[0].place
    return (2 * x - partner[0], 2 * y - partner[1])

# Chases from afar, but loses its nerve up close.
function lurk(ghost):
    if squared_distance(ghost.place, pacman.place) > 36:
        return pacman.place
    return ghost.kind.corner

GHOST_KINDS = [
    {colour: "red", hunt: chase, corner: (WIDTH, 0), home: PORCH, habit: tr("chases", "гонится")},
    {colour: "pink", hunt: ambush, corner: (0, 0), home: DEN, habit: tr("ambushes", "ждёт впереди")},
    {colour: "cyan", hunt: flank, corner: (WIDTH, HEIGHT), home: (12, 9), habit: tr("flanks", "обходит")},
    {colour: "orange", hunt: lurk, corner: (0, HEIGHT), home: (16, 9), habit: tr("lurks", "робеет")}]

# The game

function start():
    pacman.lives = 3
    begin_level(FIRST_LEVEL)

function begin_level(level):
    world.level = level
    world.food = {}
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if MAZE[y][x] in ".o":
                world.food[(x, y)] = MAZE[y][x]
    take_places()

# A ghost's state is "leaving" the den, "hunting", or "eaten" and on its way home.
function take_places():
    pacman.place = START
    pacman.heading = (-1, 0)
    pacman.wish = (-1, 0)
    pacman.progress = 0
    pacman.caught = false
    world.clock = 0
    world.power = 0
    world.ghosts = []
    for number, kind in enumerate(GHOST_KINDS):
        ghost = {kind: kind, place: kind.home, heading: (0, -1), progress: 0, state: "leaving", scared: false}
        ghost.rest = 90 * number
        world.ghosts.append(ghost)
    freeze(40, tr("Ready!", "Вперёд!"))

function freeze(frames, notice):
    world.frozen = frames
    world.notice = notice

# Adds one frame of movement at `speed` cells a second, and says whether that makes a whole cell.
function is_due(mover, speed):
    mover.progress += speed
    if mover.progress < FRAMES_A_SECOND:
        return false
    mover.progress -= FRAMES_A_SECOND
    return true

function update():
    for heading in arrows_pressed():
        pacman.wish = heading
    if world.frozen > 0:
        world.frozen -= 1
        if world.frozen == 0 and pacman.caught:
            take_places()
        return
    world.clock += 1
    world.power = max(0, world.power - 1)
    if is_due(pacman, 7.5):
        move_pacman()
    if len(world.food) == 0:
        finish_level()
        return
    for ghost in world.ghosts:
        ghost.scared = ghost.scared and world.power > 0
        # Looking both before and after its move stops a ghost from slipping through Pac-Man.
        meet(ghost)
        if ghost.rest > 0:
            ghost.rest -= 1
        elif not pacman.caught and is_due(ghost, ghost_speed(ghost)):
            move_ghost(ghost)
            meet(ghost)

# A turn that is not possible yet is remembered until the next opening.
function move_pacman():
    if is_open(neighbour(pacman.place, pacman.wish)):
        pacman.heading = pacman.wish
    if is_open(neighbour(pacman.place, pacman.heading)):
        pacman.place = neighbour(pacman.place, pacman.heading)
    if pacman.place not in world.food:
        return
    if world.food.pop(pacman.place) == ".":
        add_score(10)
        return
    add_score(50)
    world.power = (9 - world.level) * FRAMES_A_SECOND
    world.reward = 200
    for ghost in world.ghosts:
        ghost.scared = ghost.state != "eaten"
        ghost.heading = (-ghost.heading[0], -ghost.heading[1])

function finish_level():
    if world.level == LAST_LEVEL:
        win(tr("Not a dot is left", "Не осталось ни точки"))
    else:
        begin_level(world.level + 1)

function ghost_speed(ghost):
    if ghost.state == "eaten":
        return 15
    if ghost.scared:
        return 4
    return 5.5 + 0.4 * world.level

function move_ghost(ghost):
    if ghost.state == "leaving" and ghost.place == PORCH:
        ghost.state = "hunting"
    if ghost.state == "eaten" and ghost.place == DEN:
        ghost.state = "leaving"
        ghost.rest = 60
    elif ghost.state == "eaten":
        ghost.place = neighbour(ghost.place, WAY_HOME[ghost.place])
    elif ghost.state == "leaving":
        ghost.place = neighbour(ghost.place, WAY_OUT[ghost.place])
    else:
        ghost.heading = choose_heading(ghost)
        ghost.place = neighbour(ghost.place, ghost.heading)

# A ghost never turns back. For 6 seconds in every 26 it leaves the hunt and makes for its corner.
function choose_heading(ghost):
    back = (-ghost.heading[0], -ghost.heading[1])
    ways = [way for way in HEADINGS if way != back and is_open(neighbour(ghost.place, way))]
    if ghost.scared:
        return choice(ways)
    target = ghost.kind.corner
    if world.clock div FRAMES_A_SECOND mod 26 >= 6:
        hunt = ghost.kind.hunt
        target = hunt(ghost)
    distances = [squared_distance(neighbour(ghost.place, way), target) for way in ways]
    return ways[distances.index(min(distances))]

function meet(ghost):
    if ghost.place != pacman.place or ghost.state == "eaten" or pacman.caught:
        return
    if ghost.scared:
        ghost.state = "eaten"
        ghost.scared = false
        add_score(world.reward)
        freeze(12, tr("Ghost! +", "Призрак! +") + str(world.reward))
        world.reward *= 2
    else:
        pacman.caught = true
        pacman.lives -= 1
        freeze(40, tr("Caught!", "Попался!"))
        if pacman.lives == 0:
            lose(tr("The ghosts have won", "Призраки победили"))

# Drawing

WALLS = [row.replace(".", " ").replace("o", " ").replace(" ", "  ").replace("#", "██").replace("-", "──")
         for row in MAZE]

function draw_cell(place, text, colour, background):
    draw(2 + 2 * place[0], 2 + place[1], text, colour, background)

function draw_ghost(ghost):
    if ghost.state == "eaten":
        draw_cell(ghost.place, "°°", "white", "black")
    elif not ghost.scared:
        draw_cell(ghost.place, "ÒÓ", "black", ghost.kind.colour)
    elif world.power < 60 and blink(5):
        draw_cell(ghost.place, "~~", "blue", "white")
    else:
        draw_cell(ghost.place, "~~", "white", "blue")

function paint():
    draw_status([level_text(world.level), lives_text(pacman.lives), score_text()])
    for y in range(HEIGHT):
        draw(2, 2 + y, WALLS[y], "navy")
    for place, food in world.food.items():
        if food == ".":
            draw_cell(place, "·", "silver", "black")
        elif blink(8):
            draw_cell(place, "●", "white", "black")
        else:
            draw_cell(place, "●", "orange", "black")
    for ghost in world.ghosts:
        draw_ghost(ghost)
    if pacman.caught:
        draw_cell(pacman.place, "><", "yellow", "red")
    elif blink(4):
        draw_cell(pacman.place, MOUTHS[HEADINGS.index(pacman.heading)], "black", "yellow")
    else:
        draw_cell(pacman.place, "()", "black", "yellow")

    for number, kind in enumerate(GHOST_KINDS):
        draw(63, 8 + 2 * number, "ÒÓ", "black", kind.colour)
        draw(66, 8 + 2 * number, kind.habit, "silver")
    draw(63, 17, tr("Dots left ", "Точек ") + str(len(world.food)), "silver")
    if world.frozen > 0:
        draw(63, 19, world.notice, "yellow")

play(tr("PAC-MAN", "ПАКМАН"), [("←↑↓→", tr("turn", "поворот"))], start, update, paint)
