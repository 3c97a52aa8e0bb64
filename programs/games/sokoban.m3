# Sokoban: push every box onto a goal. You can push one box at a time, and never pull.
#
#   levels=FILE   levels in the standard XSB format, instead of these ten
#   level=3       where to begin
import arcade

# `#` is a wall, `$` a box, `.` a goal and `@` the player. On a goal, a box is `*` and the player is `+`.
LEVELS = [
    ["#######",
     "#     #",
     "# #.# #",
     "# $  @#",
     "###  ##",
     "  ####"],
    [" ######",
     "##..$ #",
     "#  ## #",
     "#   $@#",
     "#   ###",
     "#####"],
    ["########",
     "#   #  #",
     "# .    #",
     "##$$#. #",
     " #    @#",
     " #######"],
    ["  #####",
     "###   ##",
     "#   #$ #",
     "# #... #",
     "# $ $ @#",
     "####  ##",
     "   ####"],
    ["##########",
     "# $ .#   #",
     "#  .   # #",
     "#.## #  @#",
     "# $ $## ##",
     "###.  $ #",
     "  #######"],
    ["########",
     "# @#.  ##",
     "# $ $   #",
     "##    # #",
     " #.#  $ #",
     " #.  ####",
     " #####"],
    ["#########",
     "#   #.  #",
     "#   $ . #",
     "# $ # .@#",
     "###$# ###",
     "  #   #",
     "  #####"],
    [" ########",
     " #   # .##",
     "##$#   . #",
     "#   #$# @#",
     "#  $    ##",
     "###  # .#",
     "  #######"],
    [" #########",
     " #.$ #.  ##",
     "##.#   .  #",
     "# $@## #  #",
     "#  $      #",
     "### $# # ##",
     "  #      #",
     "  ########"],
    ["   #####",
     "####  .###",
     "#   .#   #",
     "# #  . #@#",
     "#  $ # $.#",
     "##$ # $###",
     " #     #",
     " #######"]]

# `history` has a (place, heading, whether it pushed) for each move, which is enough to take the move back.
room = {number: 0, walls: set(), goals: set(), boxes: set(), width: 0, height: 0, solved: set()}
keeper = {place: null, history: [], pushes: 0}

# Levels

function cells_with(rows, marks):
    return [(x, y) for y in range(len(rows)) for x in range(len(rows[y])) if rows[y][x] in marks]

function refuse(line_number, reason):
    reject_option("levels", tr("line ", "строка ") + f"{line_number}: {reason}")

# A level is a run of lines made of its signs; `-` and `_` are floor. Other lines are titles and comments.
function read_levels(lines):
    levels = []
    rows = []
    for number, text in enumerate(lines + [""]):
        line = text.replace("…", "...")
        strange = [mark for mark in line if mark not in "#$.@*+ -_"]
        if "#" in line and len(strange) == 0:
            rows.append(line)
            continue
        if len(rows) > 0 and line.strip().startswith("#") and line.endswith("#"):
            refuse(number + 1, tr(f"`{strange[0]}` is not a sign of a level", f"знака `{strange[0]}` в уровнях нет"))
        if len(cells_with(rows, "$.@*+")) > 0:
            check_level(rows, number - len(rows) + 1)
            levels.append(rows)
        rows = []
    if len(levels) == 0:
        reject_option("levels", tr("the file has no level in the XSB format", "в файле нет уровней в формате XSB"))
    return levels

function check_level(rows, line_number):
    players = cells_with(rows, "@+")
    boxes, goals = len(cells_with(rows, "$*")), len(cells_with(rows, ".*+"))
    if len(players) != 1:
        refuse(line_number, tr("a level needs exactly one player, `@`", "в уровне нужен ровно один игрок, `@`"))
    if boxes != goals or boxes == 0:
        refuse(line_number, tr(f"each box needs a goal (boxes: {boxes}, goals: {goals})",
                               f"каждому ящику нужно место (ящиков: {boxes}, мест: {goals})"))
    # A flood fill from the player must stay inside the level.
    reached = set(players)
    while len(players) > 0:
        x, y = players.pop()
        if not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
            refuse(line_number, tr("the wall around this level has a gap", "в стене вокруг этого уровня дыра"))
        for near in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if rows[y][x] != "#" and near not in reached:
                reached.add(near)
                players.append(near)

FILE_LINES = option_file("levels")
if FILE_LINES != null:
    LEVELS = read_levels(FILE_LINES)
room.number = option("level", 1, 1, len(LEVELS))

# The game

# Restarting resets only the current level, until all of them are solved.
function start():
    if len(room.solved) == len(LEVELS):
        room.solved = set()
        room.number = 1
    add_score(100 * len(room.solved))
    enter_room(room.number)

function enter_room(number):
    rows = LEVELS[number - 1]
    room.number = number
    room.walls = set(cells_with(rows, "#"))
    room.goals = set(cells_with(rows, ".*+"))
    room.boxes = set(cells_with(rows, "$*"))
    room.width = max([len(row) for row in rows])
    room.height = len(rows)
    keeper.place = cells_with(rows, "@+")[0]
    keeper.history = []
    keeper.pushes = 0

function boxes_in_place():
    return len([box for box in room.boxes if box in room.goals])

function is_solved():
    return keeper.pushes > 0 and boxes_in_place() == len(room.boxes)

function update():
    for key in pressed_keys():
        if game.ending != null:
            return
        if key == "n" or (key in ["space", "enter"] and is_solved()):
            enter_room(room.number mod len(LEVELS) + 1)
        elif key == "b":
            enter_room((room.number - 2) mod len(LEVELS) + 1)
        elif key in ["u", "z", "backspace"] and len(keeper.history) > 0:
            undo()
        elif key in ARROWS and not is_solved():
            walk(ARROWS[key])

function beyond(place, heading):
    return (place[0] + heading[0], place[1] + heading[1])

function walk(heading):
    target = beyond(keeper.place, heading)
    behind = beyond(target, heading)
    pushes = target in room.boxes
    if target in room.walls or (pushes and (behind in room.walls or behind in room.boxes)):
        return
    keeper.history.append((keeper.place, heading, pushes))
    keeper.place = target
    if pushes:
        room.boxes.remove(target)
        room.boxes.add(behind)
        keeper.pushes += 1
    if is_solved() and room.number not in room.solved:
        room.solved.add(room.number)
        add_score(100)
        if len(room.solved) == len(LEVELS):
            win(tr("Every level is solved", "Все уровни пройдены"))

function undo():
    place, heading, pushed = keeper.history.pop()
    if pushed:
        room.boxes.remove(beyond(keeper.place, heading))
        room.boxes.add(keeper.place)
        keeper.pushes -= 1
    keeper.place = place

# Drawing

# Each thing has a large picture, 4 by 2, and a small one for levels that need the room.
WALL = {large: "▓▓▓▓\n▓▓▓▓", small: "▓▓", colour: "dark-red", background: "charcoal"}
GOAL = {large: "┌  ┐\n└  ┘", small: "··", colour: "green", background: "black"}
BOX = {large: "┌──┐\n└──┘", small: "[]", colour: "black", background: "sand"}
PLACED_BOX = {large: "╔══╗\n╚══╝", small: "<>", colour: "white", background: "dark-green"}
KEEPER = {large: "(oo)\n/▀▀\\", small: "oo", colour: "cyan", background: "black"}
KEEPER_ON_GOAL = {large: "(OO)\n/▀▀\\", small: "OO", colour: "green", background: "black"}

# The first cell to show along one side: a level that fits is centred, and a larger one follows the player.
function first_shown(cells, shown, player):
    if cells <= shown:
        return (cells - shown) div 2
    return clamp(player - shown div 2, 0, cells - shown)

function draw_things(places, thing):
    picture, scale = thing.small, 1
    if room.width <= 20 and room.height <= 11:
        picture, scale = thing.large, 2
    x0 = first_shown(room.width, 40 div scale, keeper.place[0])
    y0 = first_shown(room.height, 22 div scale, keeper.place[1])
    for x, y in places:
        if 0 <= y - y0 < 22 div scale:
            draw(2 * scale * (x - x0), 1 + scale * (y - y0), picture, thing.colour, thing.background)

function paint():
    draw_status([level_text(room.number) + f"/{len(LEVELS)}",
                 tr("Moves ", "Ходы ") + str(len(keeper.history)),
                 tr("Pushes ", "Толчки ") + str(keeper.pushes),
                 tr("Boxes ", "Ящики ") + f"{boxes_in_place()}/{len(room.boxes)}",
                 tr("Score ", "Счёт ") + str(game.score)])
    draw_things(room.walls, WALL)
    draw_things(room.goals, GOAL)
    draw_things(room.boxes, BOX)
    draw_things([box for box in room.boxes if box in room.goals], PLACED_BOX)
    if keeper.place in room.goals:
        draw_things([keeper.place], KEEPER_ON_GOAL)
    else:
        draw_things([keeper.place], KEEPER)
    if is_solved() and game.ending == null:
        draw_message([tr("Solved!", "Готово!"), tr("Space: next level", "Пробел: следующий уровень")], "green")

CONTROLS = [("←↑↓→", tr("move", "ход")), ("U", tr("undo", "отмена")), ("N B", tr("next, back", "другой уровень"))]
play(tr("SOKOBAN", "СОКОБАН"), CONTROLS, start, update, paint)
