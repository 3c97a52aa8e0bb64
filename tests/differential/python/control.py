for n in range(2, 8):
    for k in range(2, n):
        if n % k == 0:
            break
    else:
        print(n, end=" ")
print(n, k)
while n > 0:
    n -= 3
    if n == 4: continue
    print(n)
else:
    print("done")
for i in range(3):
    i += 10
print(i)

class Found(Exception):
    pass
class Coded(ValueError):
    def __init__(self, code):
        super().__init__("coded")
        self.code = code
def attempt(action):
    try:
        action()
    except (IndexError, KeyError):
        return "lookup"
    except ZeroDivisionError:
        return "zero"
    except ValueError as error:
        return "value"
    except Found as found:
        return "found " + str(found)
    except Exception:
        return "other"
    else:
        return "fine"
    finally:
        print("finally", end=" ")
def throw(error):
    raise error
for action in [lambda: [][0], lambda: {}[1], lambda: 1 % 0, lambda: int("x"), lambda: throw(Found("it")), lambda: throw(Coded(1)),
               lambda: 1 + "a", lambda: [].pop(), lambda: [].index(1), lambda: max([]), lambda: set().remove(1), lambda: None.x, lambda: 0]:
    print(attempt(action))
try:
    try:
        raise Found
    except Found:
        raise
except:
    print("again")
try:
    assert 1 > 2, "too small"
except AssertionError as error:
    print(error)
try:
    next(iter([]))
except StopIteration:
    print("empty")
try:
    a, b = [1, 2, 3]
except ValueError:
    print("too many")

def describe(value):
    match value:
        case 0 | 1:
            return "bit"
        case "up" | "down" as way:
            return way
        case (x, 0):
            return f"on the axis at {x}"
        case [x, y] if x == y:
            return "diagonal"
        case [first, *rest, "end"]:
            return first, rest
        case {"x": x}:
            return x
        case None:
            return "nothing"
        case str():
            return "text"
        case _:
            return "other"
print([describe(value) for value in [1, "up", (3, 0), [2, 2], (1, 2, 3, "end"), {"x": 7}, None, "ab", -1]])
match = [1]
match[0] = 2
print(match,
      # a comment inside brackets
      1 + \
      2)
