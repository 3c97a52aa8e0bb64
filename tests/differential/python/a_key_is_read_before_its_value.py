print({input(): int(input()) for _ in range(2)})
print({row + 1: {column + 1: row for column in range(1)} for row in range(2)})
