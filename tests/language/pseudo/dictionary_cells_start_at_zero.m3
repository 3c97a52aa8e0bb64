create(counts, dict)
counts["a"] += 2
counts.b = 3
print(counts["a"], counts["b"], counts["c"], "c" in counts)    # expect: 2 3 0 false
