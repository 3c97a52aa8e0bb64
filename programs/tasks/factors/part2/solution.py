n = int(input())
factors = []
factor = 2
while factor * factor <= n:
    while n % factor == 0:
        factors.append(factor)
        n //= factor
    factor += 1
print(*factors, *[n] * (n > 1))
