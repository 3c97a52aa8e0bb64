input()
days = list(map(int, input().split()))
best = length = 1
for before, after in zip(days, days[1:]):
    length = length + 1 if after > before else 1
    best = max(best, length)
print(best)
