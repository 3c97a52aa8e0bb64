from dataclasses import InitVar, dataclass


class Single:
    """There is one."""

    known = None

    def __new__(cls, *given):
        if cls.known is None:
            cls.known = super().__new__(cls)
        return cls.known

    def __init__(self, number):
        self.number = number


first, second = Single(1), Single(2)
print(first is second, first.number, list(map(Single, [7]))[0].number, Single.__doc__)


class Row(tuple):
    def __add__(self, other):
        return Row(super().__add__(tuple(other)))


row = Row([1, 2]) + "ab"
print(row, len(row), isinstance(row, tuple), row[1:])


def announced(function):
    "Says the name."

    def wrapper(*given, **named):
        print("call", function.__name__)
        return function(*given, **named)

    return wrapper


class Counted:
    count = 0

    @announced
    def __init__(self):
        Counted.count += 1
        self.value = self.count


class Shrinking:
    def __sub__(self, other):
        return "a new one"

    def __isub__(self, other):
        self.value -= other
        return self

    def another(self):
        return self.__class__()


class Both(Counted, Shrinking):
    pass


both = Both().another()
both -= 5
print(both.value, Both.count, Both.mro(), announced.__doc__)


@dataclass
class Size:
    points: int
    is_large: InitVar[bool] = False

    def __post_init__(self, is_large):
        self.points += is_large


print(Size(1, True), Size(1))
