print(sum(1 for _ in range(5_000_000)))  # expect: 5000000
print(max(range(5_000_000)))  # expect: 4999999
