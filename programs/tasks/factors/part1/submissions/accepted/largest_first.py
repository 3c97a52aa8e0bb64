n = int(input())
factor = max(k for k in range(2, int(n ** 0.5) + 1) if n % k == 0)
print(n // factor, factor)
