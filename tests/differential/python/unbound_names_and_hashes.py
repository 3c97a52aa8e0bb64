from collections import Counter
from dataclasses import dataclass

total = 1


def add() -> None:
    total += 1


def outer() -> None:
    def inner() -> int:
        return late

    inner()
    late = 1


for action in (add, outer, lambda: missing):
    try:
        action()
    except UnboundLocalError as error:
        print("local:", error)
    except NameError as error:
        print("name:", error)


class Same:
    def __eq__(self, other: object) -> bool:
        return True


class Hashed(Same):
    def __hash__(self) -> int:
        return 1


@dataclass
class Cell:
    x: int


@dataclass(frozen=True)
class Fixed:
    x: int


for key in (Same(), Hashed(), Cell(1), Fixed(1)):
    try:
        print(len({key, key}))
    except TypeError as error:
        print(error)

counts = Counter(a=1, b=-2)
print(-counts, +counts)
