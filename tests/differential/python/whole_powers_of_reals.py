import math

for step in range(30, 42):
    base = 1 + step / 1000
    print(base**7, base**-12, math.pow(-base, 3), base**0.5)
print(0.0**3, 2.5**0, 10.0**300, 0.5**1074)
