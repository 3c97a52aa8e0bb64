import random

number = int(input())
count = number if number <= 20 else number * number
days = [random.randint(-5, 5)]
while len(days) < count:
    rises = random.randint(0, number) > 2
    days.append(days[-1] + random.randint(1, 2) if rises else days[-1] - random.choice([0, 0, 1, number]))
print(count)
print(*days)
