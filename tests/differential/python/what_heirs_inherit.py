from abc import ABC, abstractmethod
from dataclasses import dataclass


class Shape(ABC):
    sides = 0

    @abstractmethod
    def area(self): ...

    def __str__(self):
        return "a shape"


class Square(Shape):
    def area(self):
        return 1

    def __repr__(self):
        return "Square()"


class Shout(str):
    def loud(self):
        return self.upper() + "!"


@dataclass
class Pair:
    left: int
    right: int


Square.sides = 4
print(Square(), [Square()], Shape.sides, Square.sides, Shout("a").loud(), isinstance(Shout("a"), str))
try:
    Shape()
except TypeError as error:
    print(error)
match Pair(1, 2):
    case Pair(left, right):
        print(left, right)
