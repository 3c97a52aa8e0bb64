# Lists every legal move. Making the same move again takes it back.

for x in 0..size_x - 1:
    for y in 0..size_y - 1:
        for dir in [up, right]:
            if move(x, y, dir):
                print(x, y, dir)
                move(x, y, dir)
