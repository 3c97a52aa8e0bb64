# Functions that give several results, and records as dictionaries.
def advance(a, b):
    return b, (a + b) % 1000003

def bounds(a, b):
    if a < b:
        return a, b
    return b, a

best = {"low": 0, "high": 0, "rounds": 0}
a, b = 0, 1
for i in range(2000000):
    a, b = advance(a, b)
    low, high = bounds(a, b)
    if high - low > best["high"] - best["low"]:
        best["low"], best["high"] = low, high
    best["rounds"] += 1
print(best["low"] + best["high"] + best["rounds"])
