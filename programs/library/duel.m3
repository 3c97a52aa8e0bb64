# What games for two share: a match between the left side and the right, where the computer may play the right.
import arcade

LEFT_SIDE = 0
RIGHT_SIDE = 1
SIDE_COLOURS = ["cyan", "orange"]

DIGIT_ROWS = ["###  #  ### ### # # ### ### ### ### ###",
              "# # ##    #   # # # #   #     # # # # #",
              "# #  #  ### ### ### ### ###   # ### ###",
              "# #  #  #     #   #   # # #   # # #   #",
              "### ### ### ###   # ### ###   # ### ###"]
DIGIT_SPRITES = [sprite([row[4 * digit:4 * digit + 3] for row in DIGIT_ROWS]) for digit in range(10)]

duel = {players: option("players", 1, 1, 2), points: [0, 0], goal: 0}

function start_duel(goal):
    duel.points = [0, 0]
    duel.goal = goal

# The keys 1 and 2 begin a new match with that many players.
function choose_players(start):
    for players in 1..2:
        if pressed(str(players)) and players != duel.players:
            duel.players = players
            restart(start)

function side_name(side):
    if duel.players == 1:
        return [tr("Player", "Игрок"), tr("Computer", "Компьютер")][side]
    return [tr("Left", "Левый"), tr("Right", "Правый")][side]

function award_point(side):
    duel.points[side] += 1
    if duel.points[side] == duel.goal:
        verdict = side_name(side) + tr(" wins ", " выигрывает ") + f"{duel.points[side]}:{duel.points[1 - side]}"
        if duel.players == 1 and side == RIGHT_SIDE:
            lose(verdict)
        else:
            win(verdict)

function draw_points():
    standing = f"{side_name(LEFT_SIDE)} {duel.points[LEFT_SIDE]}:{duel.points[RIGHT_SIDE]} {side_name(RIGHT_SIDE)}"
    draw_status([standing, tr("Play to ", "Игра до ") + str(duel.goal)])
    for side in [LEFT_SIDE, RIGHT_SIDE]:
        digits = str(duel.points[side])
        x = 28 + 25 * side - 2 * len(digits)
        for digit in digits:
            draw_sprite(x, 5, DIGIT_SPRITES[int(digit)], "grey")
            x += 4
