# The built-ins that take keywords or functions, or give their items one at a time.


#: function print
def py_print(*values, sep=None, end=None, file=None, flush=False):
    if file != sys.stderr:
        __print(values, " " if sep is None else sep, "\n" if end is None else end)


#: function int
def py_int(text, base):
    return int(text, base)


#: function round
def py_round(number, ndigits):
    return round(number, ndigits)


#: function type
def py_type(value):
    kind = __type(value)
    if not isinstance(kind, str):
        return kind
    for known in (int, str, list, tuple, bool, float, dict, set, range):
        if known.__name__ == kind:
            return known
    return NoneType if value is None else object


#: property args (object)
def py_error_arguments(error):
    return (error.message,) if error.message else ()


#: function object
class object:
    pass


class NoneType:
    pass


# Stands for an argument that was left out, where None is a real value.
class PyAbsent:
    pass


#: function sum
def py_sum(items, start=0):
    for item in items:
        start = start + item
    return start


#: function min
def py_min(*values, key=None, default=PyAbsent):
    best = least = PyAbsent
    for item in values[0] if len(values) == 1 else values:
        rank = item if key is None else key(item)
        if least is PyAbsent or rank < least:
            best, least = item, rank
    return py_chosen(best, default)


#: function max
def py_max(*values, key=None, default=PyAbsent):
    best = most = PyAbsent
    for item in values[0] if len(values) == 1 else values:
        rank = item if key is None else key(item)
        if most is PyAbsent or rank > most:
            best, most = item, rank
    return py_chosen(best, default)


def py_chosen(best, default):
    if best is not PyAbsent:
        return best
    # The built-in has the right error for an empty list.
    return max(()) if default is PyAbsent else default


#: function any
def py_any(items):
    for item in items:
        if item:
            return True
    return False


#: function all
def py_all(items):
    for item in items:
        if not item:
            return False
    return True


#: function sorted
def py_sorted(items, key=None, reverse=False):
    items = list(items)
    return __sorted_by_keys(items, items if key is None else [key(item) for item in items], reverse)


#: function reversed
def py_reversed(items):
    if not isinstance(items, (list, tuple)):
        items = list(items)
    return py_backwards(items, len(items))


def py_backwards(items, length):
    for position in range(length - 1, -1, -1):
        if position >= len(items):
            return
        yield items[position]


#: function enumerate
def py_enumerate(items, start=0):
    for item in items:
        yield start, item
        start += 1


#: function zip
def py_zip(*sources, strict=False):
    for source in sources:
        if not isinstance(source, (list, tuple)):
            return py_zip_any([iter(source) for source in sources])
    return py_zip_stored(sources)


def py_zip_stored(sources):
    position = 0
    while row := __row(sources, position):
        yield row
        position += 1


def py_zip_any(sources):
    while True:
        row = []
        for source in sources:
            for item in source:
                row.append(item)
                break
            else:
                return
        yield tuple(row)


#: function map (function|object, any)
def py_map(function, items):
    for item in items:
        yield function(item)


#: function map (function|object)
def py_map_several(function, *sources):
    for row in zip(*sources):
        yield function(*row)


#: function filter (function|object|nil)
def py_filter(test, items):
    for item in items:
        if item if test is None else test(item):
            yield item


#: function iter (generator)
def py_same_iterator(items):
    return items


#: function iter
def py_iter(items):
    for item in items:
        yield item


#: function iter
def py_iter_calls(function, sentinel):
    while (item := function()) != sentinel:
        yield item


#: function next (object)
def py_next_of_object(iterator, default=PyAbsent):
    return py_next(py_steps(iterator), default)


#: function next
#: method __next__ (generator)
def py_next(items, default=PyAbsent):
    for item in items:
        return item
    if default is PyAbsent:
        raise StopIteration("StopIteration")
    return default


# Goes through an object that has `__next__`.
#: function __steps
def py_steps(iterator):
    while True:
        try:
            item = iterator.__next__()
        except StopIteration:
            return
        yield item


#: constant sys.stdin
def py_standard_input():
    while line := sys.stdin.readline():
        yield line


#: function sys.stdin.readlines
def py_read_lines():
    return list(py_standard_input())
