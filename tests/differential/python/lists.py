a = [3, 1, 2]
print(a.append(5), a, a.pop(), a.pop(0), a.pop(-1), a)
a.extend([7, 8]); a.extend(range(2)); a.extend(x for x in (9,)); a.insert(0, 4); a.insert(-1, 6); a.insert(99, 1)
print(a, a.index(1), a.index(1, 2), a.count(1), 7 in a)
a.remove(1); a.reverse()
print(a, a.sort(), a)
a.sort(reverse=True); b = a.copy(); a.clear()
print(a, b, b[1:4], b[::2], b[::-1], b[-2:], b[5:1:-2], b[:100], b[3:1])
b[1:3] = [0]; print(b)
b[::2] = [-1] * 4; print(b)
del b[0], b[-2:]; print(b)
b[:] = reversed(b); b[len(b):] = "xy"; print(b)
words = ["bb", "a", "cc", "ddd", "e"]
print(sorted(words, key=len), sorted(words, key=len, reverse=True), sorted(words, key=lambda w: (-len(w), w)))
print(min(words, key=len), max(["a", "b"], key=len), max([], default=None), min(3, 1, 2), max(1, 2.5), max(-3, 2, key=abs), max(1, True))
print(max([(1, "b"), (1, "c")]), min("hello"), max(x for x in [1, 4]), max([], key=len, default=0), max({1: 5, 2: 3}))
print(sum([1, 2]), sum([0.5, 1]), sum([[1], [2]], []), sum(range(5), 10), sum(x > 1 for x in [1, 2, 3]), sum([]), sum([1], start=2))
print(any([]), all([]), any([0, 1]), all("a"), any(x > 5 for x in range(10 ** 9)), all(x < 5 for x in range(10 ** 9)))
print(list(enumerate("ab")), list(enumerate("ab", 1)), list(enumerate("a", start=5)), list(zip([1, 2, 3], "ab")), list(zip()))
print(list(zip(*[[1, 2], [3, 4], [5, 6]])), list(map(lambda p, q: p * q, [1, 2], [3, 4])), list(filter(None, [0, 1, 2])))
print(list(range(5, 0, -2)), list(reversed(range(3))), len(range(0, 10, 3)), range(10)[-1], 4 in range(0, 9, 2), list(range(10)[2:5]))
grid = [[0] * 2] * 2
grid[0][0] = 1
print(grid, [[0] * 2 for _ in range(2)], [c for row in grid for c in row if c])
first, *middle, last = range(5)
(p, q), [r] = (1, 2), "z"
print(first, middle, last, p, q, r, [*middle, *"ab"], (*middle,), tuple([1]), (1, 2, 1).count(1), (1, 2).index(2))
i = 0
c = [1, 0]
i, c[i] = 1, 5
i = c[i] = 0
print(i, c)
it = iter([1, 2, 3])
print(next(it), list(it), next(it, "end"), next((x for x in [1, 2] if x > 1), None))
pairs = zip("ab", "cd")
print(list(pairs), list(pairs))
queue = [1]
for item in queue:
    if item < 4:
        queue.append(item + 1)
print(queue, list(reversed(queue)), sorted({3: 1, 2: 5}), sorted((2.5, 1, True)), list(reversed((1, 2))))
queue.extend(queue); queue *= 2
print(len(queue))
