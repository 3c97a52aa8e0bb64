rows = []
for i in 0..1:
    for j in 0..1:
        rows[i][j] = i + j
        marks[i][j] = i * j
print(rows, marks[1][1]) # expect: [[0, 1], [1, 2]] 1
