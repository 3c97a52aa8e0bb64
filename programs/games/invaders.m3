# Alien Attack: shoot the swarm before it lands. All places are in dots.
import arcade

GROUND = 45
CANNON_TOP = 42
CANNON = sprite(["  #  ", "#####", "#####"])
BUNKER = sprite([" ###### ", "########", "##    ##"])
SAUCER = sprite([" ##### ", "## # ##"])

# Each kind has two poses, which it changes as it marches.
SQUID = {points: 30, colour: "magenta",
         poses: [sprite([" ### ", "# # #", " # # "]), sprite([" ### ", "# # #", "#   #"])]}
CRAB = {points: 20, colour: "cyan",
        poses: [sprite(["#   #", " ### ", "# # #"]), sprite([" # # ", "#####", " # # "])]}
BEETLE = {points: 10, colour: "yellow",
          poses: [sprite(["#####", "# # #", "## ##"]), sprite(["#####", "# # #", " ### "])]}

cannon = {x: 0, lives: 0, shot: null, burning: 0}
swarm = {aliens: [], wave: 0, heading: 1, waited: 0, pose: 0, bombs: [], saucer: null}
land = {bunkers: set(), bangs: []}

function start():
    cannon.x = 37
    cannon.lives = 3
    cannon.burning = 0
    swarm.wave = 0
    bring_wave()

# Each wave starts lower than the last.
function bring_wave():
    swarm.wave += 1
    top = 5 + 2 * min(swarm.wave - 1, 4)
    kinds = [SQUID, CRAB, CRAB, BEETLE]
    swarm.aliens = [{x: 9 + 8 * column, y: top + 4 * row, kind: kinds[row]} for row in range(4) for column in range(7)]
    swarm.heading = 1
    swarm.waited = 0
    swarm.bombs = []
    swarm.saucer = null
    cannon.shot = null
    land.bunkers = set([(9 + 18 * number + x, 36 + y) for number in range(4) for x, y in BUNKER])
    land.bangs = []

function update():
    if cannon.burning > 0:
        cannon.burning -= 1
        return
    cannon.x = clamp(cannon.x + steer_sideways(), 0, 75)
    if cannon.shot == null and (pressed("space") or pressed("up") or pressed("w")):
        cannon.shot = {x: int(cannon.x) + 2, y: CANNON_TOP}
    # The shot flies two dots a frame, one at a time, so that it cannot jump over anything.
    move_shot()
    move_shot()
    if len(swarm.aliens) == 0:
        bring_wave()
    march()
    drop_bomb()
    move_bombs()
    move_saucer()
    land.bangs = [bang for bang in land.bangs if game.frame - bang.frame < 6]

function move_shot():
    shot = cannon.shot
    if shot != null:
        shot.y -= 1
        if shot.y < 2 or chip_bunker(shot.x, shot.y) or hit_alien(shot) or hit_saucer(shot):
            cannon.shot = null

function chip_bunker(x, y):
    if (x, y) not in land.bunkers:
        return false
    land.bunkers.discard((x, y))
    land.bunkers.discard((x + choice([-1, 1]), y))
    return true

function hit_alien(shot):
    for number, alien in enumerate(swarm.aliens):
        if alien.x <= shot.x < alien.x + 5 and alien.y <= shot.y < alien.y + 3:
            swarm.aliens.pop(number)
            add_score(alien.kind.points)
            land.bangs.append({x: alien.x + 2, y: alien.y + 1, frame: game.frame})
            return true
    return false

function hit_saucer(shot):
    if swarm.saucer == null or shot.y > 3 or not (swarm.saucer <= shot.x < swarm.saucer + 7):
        return false
    add_score(50 * randint(2, 6))
    land.bangs.append({x: shot.x, y: 4, frame: game.frame})
    swarm.saucer = null
    return true

# The fewer aliens are left, the faster they march. At the edge they come down and turn back.
function march():
    swarm.waited += 1
    if swarm.waited < 2 + len(swarm.aliens) / (2 + 0.4 * swarm.wave):
        return
    swarm.waited = 0
    swarm.pose = 1 - swarm.pose
    at_edge = any([not (0 <= alien.x + swarm.heading <= 75) for alien in swarm.aliens])
    if at_edge:
        swarm.heading = -swarm.heading
    for alien in swarm.aliens:
        if at_edge:
            alien.y += 2
        else:
            alien.x += swarm.heading
        for dx, dy in alien.kind.poses[swarm.pose]:
            land.bunkers.discard((alien.x + dx, alien.y + dy))
        if alien.y + 3 > CANNON_TOP:
            lose(tr("The aliens have landed", "Пришельцы высадились"))

# Only the lowest alien of a column has a clear shot.
function drop_bomb():
    if randint(1, max(10, 34 - 4 * swarm.wave)) == 1:
        x = choice(swarm.aliens).x
        lowest = max([alien.y for alien in swarm.aliens if alien.x == x])
        swarm.bombs.append({x: x + 2, y: lowest + 3})

function move_bombs():
    falling = []
    for bomb in swarm.bombs:
        bomb.y += 0.5
        if bomb.y > CANNON_TOP and 0 <= bomb.x - int(cannon.x) < 5:
            lose_cannon()
            return
        if bomb.y < GROUND and not chip_bunker(bomb.x, int(bomb.y)):
            falling.append(bomb)
    swarm.bombs = falling

function lose_cannon():
    cannon.lives -= 1
    cannon.burning = 25
    cannon.shot = null
    swarm.bombs = []
    if cannon.lives == 0:
        lose(tr("Your last cannon is gone", "Последняя пушка разбита"))

function move_saucer():
    if swarm.saucer == null:
        if game.frame mod 600 == 0:
            swarm.saucer = -7
    elif swarm.saucer > 80:
        swarm.saucer = null
    else:
        swarm.saucer += 0.5

function paint():
    draw_status([tr("Wave ", "Волна ") + str(swarm.wave), lives_text(cannon.lives), score_text()])
    draw_rectangle(0, 22, 80, 1, "▄", "dark-green")
    draw_sprite(0, 0, land.bunkers, "dark-green")
    for alien in swarm.aliens:
        draw_sprite(alien.x, alien.y, alien.kind.poses[swarm.pose], alien.kind.colour)
    if swarm.saucer != null:
        draw_sprite(swarm.saucer, 2, SAUCER, "red")
    for bomb in swarm.bombs:
        draw_sprite(bomb.x, bomb.y, [(0, -1), (0, 0)], "red")
    for bang in land.bangs:
        draw_explosion(bang.x, bang.y, game.frame - bang.frame)
    if cannon.shot != null:
        draw_sprite(cannon.shot.x, cannon.shot.y, [(0, 0), (0, 1)], "white")
    if cannon.burning > 0:
        draw_explosion(cannon.x + 2, CANNON_TOP + 1, (25 - cannon.burning) mod 8)
    else:
        draw_sprite(cannon.x, CANNON_TOP, CANNON, "green")

CONTROLS = [("←→", tr("move", "движение")), (tr("Space", "Пробел"), tr("fire", "огонь"))]
play(tr("ALIEN ATTACK", "АТАКА ПРИШЕЛЬЦЕВ"), CONTROLS, start, update, paint)
