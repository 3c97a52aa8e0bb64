n = 2
print(f"{n + 1:03}", $"{n}", `${n}!`, "n=" + n)    # expect: 003 2 2! n=2
