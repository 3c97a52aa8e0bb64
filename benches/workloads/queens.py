# Backtracking with global state and sets.
size = 10
columns = [False] * size
rising = {*()}
falling = {*()}
found = 0

def place(row):
    global found
    if row == size:
        found += 1
        return
    for column in range(size):
        if not columns[column] and row + column not in rising and row - column not in falling:
            columns[column] = True
            rising.add(row + column)
            falling.add(row - column)
            place(row + 1)
            columns[column] = False
            rising.remove(row + column)
            falling.remove(row - column)

for again in range(8):
    place(0)
print(found)
