# Xonix: sail out from the land and cut off parts of the sea that hold no enemy.
import arcade

WIDTH = 40
HEIGHT = 22
SHORE = 2
SEA_CELLS = (WIDTH - 2 * SHORE) * (HEIGHT - 2 * SHORE)
SHARE_TO_WIN = 75
LAST_LEVEL = 6
FIRST_LEVEL = option("level", 1, 1, LAST_LEVEL)

SEA = 0
LAND = 1
TRAIL = 2

# An enemy bounces about inside its `element`: the sea or the land.
world = {level: 0, cells: [], claimed: 0, enemies: [], frozen: 0}
player = {x: 0, y: 0, dx: 0, dy: 0, lives: 0, trail: [], hurt: false}

function start():
    player.lives = 3
    begin_level(FIRST_LEVEL)

function begin_level(level):
    world.level = level
    world.claimed = 0
    world.frozen = 0
    world.cells = [[LAND] * WIDTH for y in range(HEIGHT)]
    for y in range(SHORE, HEIGHT - SHORE):
        for x in range(SHORE, WIDTH - SHORE):
            world.cells[y][x] = SEA
    world.enemies = [new_enemy(randint(4, WIDTH - 5), randint(9, HEIGHT - 5), SEA) for number in 0..level]
    player.trail = []
    go_home()

function new_enemy(x, y, element):
    return {x: x, y: y, dx: choice([-1, 1]), dy: choice([-1, 1]), element: element}

# The player starts at the top, and the enemy that walks the land at the bottom.
function go_home():
    for x, y in player.trail:
        world.cells[y][x] = SEA
    player.trail = []
    player.x, player.y = WIDTH div 2, SHORE - 1
    player.dx, player.dy = 0, 0
    player.hurt = false
    swimmers = [enemy for enemy in world.enemies if enemy.element == SEA]
    world.enemies = swimmers + [new_enemy(WIDTH div 2, HEIGHT - 1, LAND)]

function cell_at(x, y):
    if 0 <= x < WIDTH and 0 <= y < HEIGHT:
        return world.cells[y][x]
    return null

function share():
    return 100 * world.claimed div SEA_CELLS

function update():
    if world.frozen > 0:
        world.frozen -= 1
        if world.frozen == 0 and player.hurt:
            go_home()
        elif world.frozen == 0:
            begin_level(world.level + 1)
        return
    for dx, dy in arrows_pressed():
        turning_back = len(player.trail) > 0 and (player.x + dx, player.y + dy) in player.trail[-2:]
        if not turning_back:
            player.dx, player.dy = dx, dy
    if game.frame mod 2 == 0:
        move_player()
    # The enemies speed up from level 4 on.
    if game.frame mod (4 - world.level div 4) == 0 and world.frozen == 0:
        for enemy in world.enemies:
            move_enemy(enemy)
    if player.hurt:
        lose_life()

function move_player():
    x = player.x + player.dx
    y = player.y + player.dy
    ahead = cell_at(x, y)
    if ahead == null:
        return
    player.x, player.y = x, y
    if ahead == TRAIL or any([enemy.x == x and enemy.y == y for enemy in world.enemies]):
        player.hurt = true
    elif ahead == SEA:
        world.cells[y][x] = TRAIL
        player.trail.append((x, y))
    elif len(player.trail) > 0:
        player.dx, player.dy = 0, 0
        claim()

# Whether an enemy cannot go to a cell. Touching the player or the trail there costs a life.
function blocks(enemy, x, y):
    cell = cell_at(x, y)
    if enemy.element == SEA and cell == TRAIL:
        player.hurt = true
    if enemy.element == cell and x == player.x and y == player.y:
        player.hurt = true
    return cell != enemy.element

function move_enemy(enemy):
    if blocks(enemy, enemy.x + enemy.dx, enemy.y):
        enemy.dx = -enemy.dx
    if blocks(enemy, enemy.x, enemy.y + enemy.dy):
        enemy.dy = -enemy.dy
    if blocks(enemy, enemy.x + enemy.dx, enemy.y + enemy.dy):
        enemy.dx, enemy.dy = -enemy.dx, -enemy.dy
    else:
        enemy.x += enemy.dx
        enemy.y += enemy.dy

# A flood fill from every enemy at sea finds the water that stays.
function guarded_sea():
    waiting = [(enemy.x, enemy.y) for enemy in world.enemies if enemy.element == SEA]
    guarded = set(waiting)
    while len(waiting) > 0:
        x, y = waiting.pop()
        for near in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if cell_at(near[0], near[1]) == SEA and near not in guarded:
                guarded.add(near)
                waiting.append(near)
    return guarded

function claim():
    guarded = guarded_sea()
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if world.cells[y][x] != LAND and (x, y) not in guarded:
                world.cells[y][x] = LAND
                world.claimed += 1
                add_score(world.level)
    player.trail = []
    if share() >= SHARE_TO_WIN:
        world.frozen = 45
        if world.level == LAST_LEVEL:
            win(tr("All the seas are yours", "Все моря ваши"))

function lose_life():
    player.lives -= 1
    world.frozen = 25
    if player.lives == 0:
        lose(tr("No lives are left", "Жизней не осталось"))

function paint():
    taken = tr("Land ", "Суша ") + f"{share()}/{SHARE_TO_WIN}%"
    draw_status([taken, level_text(world.level), lives_text(player.lives), score_text()])
    for y, row in enumerate(world.cells):
        for x in range(WIDTH):
            if row[x] == LAND:
                draw(2 * x, 1 + y, "░░", "cyan", "teal")
    trail_colour = "yellow"
    if player.hurt:
        trail_colour = "red"
    for x, y in player.trail:
        draw(2 * x, 1 + y, "▒▒", trail_colour)
    for enemy in world.enemies:
        if enemy.element == SEA:
            draw(2 * enemy.x, 1 + enemy.y, "()", "white", "magenta")
        else:
            draw(2 * enemy.x, 1 + enemy.y, "><", "white", "dark-red")
    draw(2 * player.x, 1 + player.y, "[]", "black", trail_colour)
    if world.frozen > 0 and not player.hurt and game.ending == null:
        draw_message([tr("The sea is yours!", "Море ваше!")], "green")

play(tr("XONIX", "КСОНИКС"), [("←↑↓→", tr("steer", "направление"))], start, update, paint)
