# Snake: eat, grow, and keep off the walls and your own tail.
import arcade

WIDTH = 38
HEIGHT = 20

# The body is a list of cells, head first. `turns` keeps quick key presses until the snake can follow them.
snake = {body: [], heading: (1, 0), turns: [], progress: 0}
garden = {apple: null, eaten: 0}

function start():
    snake.body = [(8, 10), (7, 10), (6, 10)]
    snake.heading = (1, 0)
    snake.turns = []
    snake.progress = 0
    garden.apple = (20, 10)
    garden.eaten = 0

# Cells a second.
function speed():
    return min(20, 7 + garden.eaten div 2)

function update():
    for turn in arrows_pressed():
        plan_turn(turn)
    snake.progress += speed()
    if snake.progress >= FRAMES_A_SECOND:
        snake.progress -= FRAMES_A_SECOND
        crawl()

# Only a turn to the side counts, so the snake can never reverse into itself.
function plan_turn(turn):
    before = snake.heading
    if len(snake.turns) > 0:
        before = snake.turns[-1]
    sideways = turn[0] * before[0] + turn[1] * before[1] == 0
    if sideways and len(snake.turns) < 3:
        snake.turns.append(turn)

function crawl():
    if len(snake.turns) > 0:
        snake.heading = snake.turns.pop(0)
    x = snake.body[0][0] + snake.heading[0]
    y = snake.body[0][1] + snake.heading[1]
    if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
        lose(tr("You hit the wall", "Вы врезались в стену"))
    elif (x, y) in snake.body[:-1]:
        # The very tip is safe: it moves away as the head arrives.
        lose(tr("You bit your tail", "Вы укусили себя за хвост"))
    else:
        snake.body.insert(0, (x, y))
        if (x, y) == garden.apple:
            eat()
        else:
            snake.body.pop()

function eat():
    add_score(speed())
    garden.eaten += 1
    taken = set(snake.body)
    free = [(x, y) for x in range(WIDTH) for y in range(HEIGHT) if (x, y) not in taken]
    if len(free) == 0:
        win(tr("The snake fills the garden", "Змейка заняла весь сад"))
    else:
        garden.apple = choice(free)

# A cell is two characters wide, which makes it about square.
function draw_cell(cell, text, colour, background):
    draw(2 + 2 * cell[0], 2 + cell[1], text, colour, background)

function paint():
    size_text = tr("Length ", "Длина ") + str(len(snake.body))
    draw_status([size_text, tr("Speed ", "Скорость ") + str(speed()), score_text()])
    draw_border(1, 1, 2 * WIDTH + 2, HEIGHT + 2, "dark-green")
    draw_cell(garden.apple, "()", "white", "red")
    for number in range(1, len(snake.body)):
        draw_cell(snake.body[number], "██", ["green", "dark-green"][number div 2 mod 2], "black")
    draw_cell(snake.body[0], "oo", "black", "yellow")

play(tr("SNAKE", "ЗМЕЙКА"), [("←↑↓→", tr("turn", "поворот"))], start, update, paint)
