steps = {0, 0, 1}
seen = {}
seen.add(1); seen.add(1)
x = 4
best = {x: x, score: 2}
print(steps[2], len(seen), len({1, 1, 2}), best.x, best["score"])    # expect: 1 1 2 4 2
