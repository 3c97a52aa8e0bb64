from collections import namedtuple
from dataclasses import asdict, astuple, dataclass, replace
from enum import Enum

def options(a, **others): return a, others
print(options(1, b=2), options(**{"a": 3, "c": 4}), options(*[1] if False else [2]), options(*[] or [5]))

class Countdown:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if self.n == 0: raise StopIteration
        self.n -= 1
        return self.n
print(list(Countdown(3)), next(Countdown(2)))

@dataclass
class Move:
    x: int
    way: str = "up"
print(asdict(Move(1)), astuple(replace(Move(1), way="left")))
Point = namedtuple("Point", "x y")
print(Point._make([3, 4]).y, isinstance(Point(1, 2), Point), isinstance((1, 2), Point), Point(1, 2)._fields)
class Way(Enum):
    UP = "up"
    @classmethod
    def parse(cls, word): return cls[word.upper()]
print(Way.parse("up"))
print(Way("up"), isinstance(Way.UP, Way), isinstance("up", Way))
try:
    raise ValueError("why")
except Exception as error:
    print(error.args, type(error).__name__)

row = [1, 2, 3]
for i, ball in enumerate(row):
    if i < 2:
        row[i + 1] += ball
print(row, sorted(range(3), key=row.__getitem__, reverse=True))
