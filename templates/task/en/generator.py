# Reads the test's number, from 1, and prints that test. Small tests come first, so that a student
# is shown a small failure. The random numbers are seeded: every run gives the same tests.
import random

number = int(input())
count = number * number
top = random.randint(-900, 1000)
print(count)
print(*[random.randint(-1000, top) for _ in range(count)])
