input()
days = list(map(int, input().split()))
best = length = 1
for day in range(1, len(days)):
    length = length + 1 if days[day] >= days[day - 1] else 1
    best = max(best, length)
print(best)
