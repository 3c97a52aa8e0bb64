least, most = 99999999999999999999999, -10 ** 100  # expect warning: kept as an approximate real
print(min(least, 3), max(most, 3))  # expect: 3 3
print(10 ** 30 % 7)  # expect error: beyond 64 bits are not supported
