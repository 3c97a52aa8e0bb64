# Strings letter by letter: counting, comparing and joining.
text = "the quick brown fox jumps over the lazy dog " * 50
counts = {}
total = 0
for again in range(400):
    kept = []
    for letter in text:
        if letter in counts:
            counts[letter] += 1
        else:
            counts[letter] = 1
        if letter != " ":
            kept.append(letter)
    joined = "".join(kept)
    for i in range(1, len(joined)):
        if joined[i] > joined[i - 1]:
            total += ord(joined[i])
print(total + counts["o"])
