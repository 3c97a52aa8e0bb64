procedure bump(var n, step):
    n += step
    step = 0
k, s = 1, 2
bump(k, s)
print(k, s)    # expect: 3 2
