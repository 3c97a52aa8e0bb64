n = int(input())
factor = 2
while n % factor != 0:
    factor += 1
print(factor, n // factor)
