import random
print(sorted({random.randint(1, 3) for _ in range(200)}))  # expect: [1, 2, 3]
print(sorted({random.randrange(0, 10, 5) for _ in range(200)}))  # expect: [0, 5]
print(sorted(random.sample(range(4), 4)), random.choices("ab", [0, 1], k=2))  # expect: [0, 1, 2, 3] ['b', 'b']
random.seed(7)
first = random.random()
random.seed(7)
print(first == random.random() != random.random())  # expect: True
