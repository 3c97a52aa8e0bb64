from enum import Enum

table = {"a": 1}
keys = table.keys()
table["b"] = 2
print(keys, len(keys), "b" in keys, sorted(keys), ",".join(keys), max(keys), keys & {"a"})


class Shape:
    @classmethod
    def make(cls):
        return cls()


class Square(Shape):
    pass


class Colour(Enum):
    RED = 1


print(type(Square.make()).__name__, type(Shape.make()).__name__, [Colour.RED], Colour.RED)
print(range(10)[2:5], range(0, 10, 2)[::-1], f"{1234:08,}", ValueError("a", 2), ValueError("a", 2).args)
for fail in (lambda: 2.0**10000, lambda: 0**-1):
    try:
        fail()
    except OverflowError:
        print("overflow")
    except ZeroDivisionError:
        print("zero")
