# Reals: the escape times of the Mandelbrot set, and square roots.
import math

def escape(cx, cy):
    x = y = 0.0
    for step in range(100):
        x, y = x * x - y * y + cx, 2.0 * x * y + cy
        if x * x + y * y > 4.0:
            return step
    return 100

total = 0
for i in range(400):
    for j in range(400):
        total += int(math.sqrt(escape(i / 160 - 2.0, j / 200 - 1.0)))
print(total)
