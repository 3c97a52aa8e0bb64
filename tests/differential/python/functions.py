def area(w, h=2, *rest, scale=1):
    """A docstring."""
    return (w * h + sum(rest)) * scale
print(area(1), area(1, 3), area(h=5, w=2), area(1, 1, 2, 3, scale=2), area(*[2, 2]))

def only(a, /, b, *, c: int = 3) -> "list[int]":
    return [a, b, c]
print(only(1, 2), only(1, c=0, b=5))

def remember(item, seen=[]):
    seen.append(item)
    return seen
remember(1)
print(remember(2))

total = 0
def add(n):
    global total
    total += n
def shadow():
    total = 100
    return total
add(2); add(3)
print(shadow(), total, add(0))

def counter():
    count = 0
    def step():
        nonlocal count
        count += 1
        return count
    return step
one, two = counter(), counter()
print(one(), one(), two())
print([f() for f in [lambda i=i: i for i in range(3)]])

def twice(function):
    def wrapper(*arguments):
        return function(function(*arguments))
    return wrapper
@twice
@twice
def increment(n): return n + 1
print(increment(0))

def version(): return 1
print(version())
def version(): return 2
print(version())

def naturals():
    n = 0
    while True:
        yield n
        n += 1
def flatten(items):
    for item in items:
        if isinstance(item, list):
            yield from flatten(item)
        else:
            yield item
numbers = naturals()
print(next(numbers), next(numbers), list(zip("ab", numbers)), list(flatten([1, [2, [3]], []])))
x = "outer"
print([x for x in range(2)], x)
Cell = tuple[int, int]
cells: list[Cell] = []
size: int
print(cells)
if __name__ == "__main__":
    print("main")
