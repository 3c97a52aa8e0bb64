import random

number = int(input())
print(random.randint(2, 2 + number * number) * random.randint(2, 2 + number * number))
