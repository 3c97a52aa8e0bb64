from collections import namedtuple
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import List, NamedTuple, Optional

class Vector:
    made = 0
    LIMIT = 3
    DOUBLE = LIMIT * 2
    def __init__(self, x, y=0):
        self.x, self.y = x, y
        Vector.made += 1
    def __add__(self, other): return Vector(self.x + other.x, self.y + other.y)
    def __mul__(self, k): return Vector(self.x * k, self.y * k)
    def __neg__(self): return self * -1
    def __eq__(self, other): return (self.x, self.y) == (other.x, other.y)
    def __hash__(self): return hash((self.x, self.y))
    def __lt__(self, other): return self.length < other.length
    def __repr__(self): return f"<{self.x}, {self.y}>"
    @property
    def length(self): return abs(self.x) + abs(self.y)
    @staticmethod
    def zero(): return Vector(0)
    @classmethod
    def diagonal(cls, n): return cls(n, n)
v = Vector(1, 2)
print(v + v, -v, v == Vector(1, 2), v != v, v.length, Vector.zero(), v.zero(), Vector.diagonal(2), Vector.made, v.DOUBLE)
print(sorted([v, Vector(0)]), max([v, Vector(9)]), v in [Vector(1, 2)], len({v, Vector(1, 2)}), str(v), f"{v}", v > Vector(0))

class Grid:
    def __init__(self): self.cells = {}
    def __getitem__(self, at): return self.cells.get(at, 0)
    def __setitem__(self, at, value): self.cells[at] = value
    def __contains__(self, at): return at in self.cells
    def __len__(self): return len(self.cells)
    def __iter__(self): return iter(self.cells)
    def __call__(self, x, y): return self[x, y]
grid = Grid()
print(bool(grid))
grid[1, 2] = 5
grid[1, 2] += 1
print(grid[1, 2], grid(0, 0), (1, 2) in grid, len(grid), list(grid), hasattr(grid, "cells"), getattr(grid, "size", 3))

class Animal:
    def __init__(self, name): self.name = name
    def speak(self): return self.name + " " + self.sound()
    def sound(self): return "..."
class Dog(Animal):
    def __init__(self): Animal.__init__(self, "dog")
    def sound(self): return "woof" + super().sound()
print(Dog().speak(), isinstance(Dog(), Animal), isinstance(Animal(""), Dog), type(Dog()) == Dog, list(map(Animal.speak, [Dog()])))

@dataclass(order=True)
class Move:
    score: int
    way: str = "up"
    cells: List[int] = field(default_factory=list)
move = Move(3)
move.cells.append(1)
print(move, Move(way="down", score=1), move == Move(3, "up", [1]), max(Move(1), Move(2)).score)
@dataclass(frozen=True)
class Place:
    x: int
    y: int
print(len({Place(1, 2), Place(1, 2)}))
@dataclass
class Box:
    side: int = 2
    area: int = field(init=False)
    def __post_init__(self): self.area = self.side ** 2
print(Box().area, Box(3).area)

Point = namedtuple("Point", "x y")
class Best(NamedTuple):
    score: int
    way: Optional[str] = None
p = Point(1, y=2)
x, y = p
print(p.x, p[1], x, y, p == (1, 2), p in {(1, 2)}, tuple(p._replace(x=5)), max(Best(1), Best(2, "up")).way, p._asdict())

class Way(Enum):
    UP = (0, 1)
    DOWN = (0, -1)
    def opposite(self): return Way((0, -self.value[1]))
class Level(IntEnum):
    LOW = auto()
    HIGH = auto()
print(Way.UP, Way.UP.name, Way["DOWN"].value, [way.name.lower() for way in Way], len(Way), Way.UP.opposite() is Way.DOWN, {Way.UP: 1}[Way.UP])
print(Level.HIGH + 1, Level.LOW < Level.HIGH)
