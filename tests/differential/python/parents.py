class Base:
    def __init__(self):
        self.steps = ["base"]

    def name(self):
        return "base"


class Left(Base):
    def __init__(self):
        super().__init__()
        self.steps.append("left")


class Right(Base):
    def __init__(self):
        super().__init__()
        self.steps.append("right")

    def name(self):
        return "right"


class Both(Left, Right):
    pass


both = Both()
print(both.steps, both.name(), Left().steps, isinstance(both, Left), isinstance(both, Right), issubclass(Both, Base))


class Wheels:
    def __init__(self, wheels):
        self.wheels = wheels


class Wings:
    def __init__(self, wings):
        self.wings = wings


class Plane(Wheels, Wings):
    def __init__(self):
        Wheels.__init__(self, 3)
        Wings.__init__(self, 2)


print(vars(Plane()))


class Stack(list):
    def append(self, item):
        super().append(2 * item)

    def total(self):
        return sum(self)


stack = Stack([3, 1])
stack.append(1)
stack.sort()
print(stack, stack.total(), len(stack), stack[-1], 2 in stack, stack == [1, 2, 3], isinstance(stack, list))


class Tally(dict):
    def __init__(self, name):
        self.name = name


tally = Tally("votes")
tally["a"] = tally.get("a", 0) + 1
print(tally, tally.name, [pair for pair in tally.items()], isinstance(tally, dict), isinstance(tally, list))
