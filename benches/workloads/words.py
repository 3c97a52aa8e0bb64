# String keys: counting words that are built as the program goes.
parts = ["up", "down", "left", "right", "ball", "line", "pop", "fall"]
counts = {}
seed = 1
for i in range(900000):
    seed = (seed * 75 + 74) % 65537
    word = parts[seed % 8] + parts[seed // 8 % 8]
    counts[word] = counts.get(word, 0) + 1
    if word in counts and counts[word] % 3 == 0:
        counts["thirds"] = counts.get("thirds", 0) + 1
best = 0
for word, count in counts.items():
    best = max(best, count)
print(best + len(counts))
