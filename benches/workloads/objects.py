# Objects, methods and reals: balls that bounce in a box.
class Ball:
    def __init__(self, x, speed):
        self.x = x
        self.speed = speed
        self.bounces = 0

    def advance(self, time):
        self.x += self.speed * time
        if self.x < 0 or self.x > 100:
            self.speed = -self.speed
            self.bounces += 1

total = 0
for again in range(3000):
    balls = [Ball(i * 2.5, i - 20.5) for i in range(40)]
    for tick in range(15):
        for ball in balls:
            ball.advance(0.5)
    for ball in balls:
        total += ball.bounces
print(total)
