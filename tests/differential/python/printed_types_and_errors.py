from collections import Counter, defaultdict, deque, namedtuple

Point = namedtuple("Point", "x y")


class Cell:
    def __init__(self, value):
        self.value = value

    def clear(self):
        self.__init__(0)

    def __str__(self):
        return "cell"

    def __repr__(self):
        return f"Cell({self.value})"

    def __bool__(self):
        return self.value != 0

    def __rtruediv__(self, other):
        return other / self.value

    def __iadd__(self, other):
        self.value += other
        return self


cell = same = Cell(1)
cell += 1
print(cell, [same], 1 / cell, vars(cell), type(cell), cell.__class__.__name__, type(1), type(None), type({}))
cell.clear()
table = {"a": 1}
print(bool(cell), table.keys(), table.values(), table.items(), deque([1]), Point(1, "b"), frozenset([1]))
print(Counter("abb"), Counter("abb") - Counter("ab"), Counter("a") | Counter("aab"), defaultdict(list, {1: []}))
for fail in (lambda: int("x"), lambda: float(""), lambda: 1 // 0, lambda: table["b"], lambda: [][0]):
    try:
        fail()
    except Exception as error:
        print(type(error).__name__, error)
print([ValueError("bad")])
