d = {"b": 1, "a": 2}
d["c"] = 3
d["b"] += 10
print(d, len(d), list(d), list(d.keys()), list(d.values()), list(d.items()), "a" in d, 2 in d.values(), ("a", 2) in d.items())
print(d.get("z"), d.get("z", 0), d.get("a", 0), d.setdefault("z", []), d.setdefault("a", 9), d.pop("b"), d.pop("q", None), d)
d.update({"a": 0}); d.update([("k", 1)]); d.update(m=5)
print(d.popitem(), d)
del d["a"]
d["a"] = 1
print(d, d.copy() == d, {**d, "c": 0}, d | {"n": 1}, {1: 2, 3: 4} == {3: 4, 1: 2}, list(reversed(d)))
print(dict(a=1, b=2), dict([(1, 2)]), dict(zip("ab", range(2))), dict({1: 2}, x=3), dict.fromkeys("ab", 0), dict.fromkeys([1]), dict())
print({k: v for v, k in enumerate("ab")}, {1: "a", 1.0: "b", True: "c"}, {(0, 1): 2}[0, 1], max({"a": 1, "b": 5}, key={"a": 1, "b": 5}.get))
print(sorted({"a": 2, "b": 1}.items(), key=lambda kv: kv[1]), sorted(d.keys() & {"a", "q"}))
d.clear()
print(d, bool(d))
s = {3, 1, 2}
s.add(4); s.add(1); s.discard(9); s.discard(2); s.remove(3); s.update([7], (8,))
print(sorted(s), len(s), 1 in s, sorted(s | {0}), sorted(s & {1, 7}), sorted(s - {1}), sorted(s ^ {1, 2}))
print(sorted(s.union([5], [6])), sorted(s.intersection([1, 4], [4])), sorted(s.difference(range(5))), sorted(s.symmetric_difference([1, 0])))
print({1} <= s, {1} < {1}, s >= {4}, s > {9}, {1}.issubset([1, 2]), s.issuperset([1]), s.isdisjoint([0]), {1, 2} == {2, 1})
t = s
t |= {9}; t -= {1}; t &= {4, 7, 9}
print(sorted(s))
s.difference_update([4]); s.intersection_update([7]); c = s.copy()
print(s.pop(), s, c, set("aa"), set(range(1)), {x % 1 for x in range(3)}, len({frozenset([1, 2]), frozenset([2, 1])}))
print(sorted(set().union(*[{1}, {2}])), sorted(set.union({1}, {2})), len({(1, 2), (1, 2)}), {frozenset([1]): 2}[frozenset({1})])
frozen = alias = frozenset([1])
alias |= {2}
rows = set()
for y in [5, 3, 1]:
    rows.add(y)
print(len(frozen), len(alias), rows.pop(), list(rows))
