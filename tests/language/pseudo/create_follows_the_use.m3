create(grid, 2 * 2, array)
grid[1][0] = 5
create(found, 100, list)
found.add(1)
create(n)
create(flag, bool)
print(grid, found, n, flag)    # expect: [[0, 0], [5, 0]] [1] 0 false
