class Logged:
    def __init__(self):
        self.x, self.__y = 1, 2

    def __setattr__(self, name, value):
        print("set", name)
        if name == "z":
            raise AttributeError("no z")
        object.__setattr__(self, name, value)

    def __getattr__(self, name):
        return name * 2

    def __delattr__(self, name):
        print("del", name)
        super().__delattr__(name)


logged = Logged()
logged.x += 4
print(logged.x, logged.q, logged.__dict__, hasattr(logged, "w"), getattr(logged, "u"))
del logged.x
try:
    logged.z = 1
except AttributeError as error:
    print(error, logged.x)


class Whole:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner):
        return getattr(instance, self.name)

    def __set__(self, instance, value):
        if type(value) != int:
            raise TypeError("not whole")
        setattr(instance, self.name, value)


class Point:
    x = Whole()
    made = 0

    def __init__(self, x):
        self.x = x
        Point.made += 1

    def get_twice(self):
        return 2 * self.x

    twice = property(get_twice)


point = Point(3)
print(point.x, point.twice, point.__dict__, Point.made, "b a".split())
try:
    point.x = "a"
except TypeError as error:
    print(error)
