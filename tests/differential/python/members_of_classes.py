from dataclasses import dataclass, field


class Account:
    def __init__(self):
        self.__sum = 1

    def own(self):
        return self.__sum

    @property
    def fixed(self):
        return 7

    def __add__(self, other):
        return self.__sum + other

    __radd__ = __add__


class Savings(Account):
    def __init__(self, **more):
        super().__init__()
        self.__sum = 2
        self.__dict__.update(more)


savings = Savings(rate=3)
vars(savings)["years"] = 4
print(savings.own(), savings.rate, savings.years, savings.__dict__, 5 + savings)
print(getattr(savings, "own")(), getattr(savings, "fixed"))
try:
    savings.fixed = 0
except AttributeError:
    print("fixed", savings.fixed)
Account.bank = "North"
print(savings.bank)


@dataclass(eq=False)
class Cell:
    x: int
    seen: int = field(default=0, repr=False)


print(Cell(1), Cell(1) == Cell(1))


class Quiet:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        print(kind, repr(error))
        return True


with Quiet():
    raise ValueError(5)
