from collections import Counter, deque
from functools import lru_cache, wraps
from pprint import pprint


@lru_cache(maxsize=2)
def noted(x):
    print("new", x)


for x in (1, 2, 1, 3, 1, 2):
    noted(x)


def twice(function):
    @wraps(function)
    def wrapper():
        return 2 * function()

    return wrapper


@twice
def one():
    return 1


print(one(), one.__name__, noted.__name__)
pprint([list(range(20))] * 2)
pprint({"b": [[1, 2], [3, 4]], "a": (1,)}, width=14)
print(type(deque()), type(Counter()), type(one), isinstance(deque(), list), isinstance(deque(), deque))
backwards = reversed(range(3))
print(list(backwards), list(backwards))
for failing in (lambda: None.size, lambda: [1].index(2), lambda: {}["a"], lambda: next(iter([]))):
    try:
        failing()
    except Exception as error:
        print(repr(error))
try:
    raise NotImplementedError
except RuntimeError:
    print("not implemented")
for value in ("ab cd", 5):
    match value:
        case str(text):
            print(*map(str.capitalize, text.split()), str.title(text))
        case int(number):
            print(number + 1)
