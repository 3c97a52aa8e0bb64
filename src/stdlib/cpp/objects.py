# The parts of the standard library that are objects of their own.


class ReverseIterator:
    def __init__(self, base):
        self.__base = base

    def base(self):
        return self.__base

    def __add__(self, count):
        return __c_advanced(self, count)

    def __sub__(self, other):
        return __c_advanced(self, -other) if isinstance(other, int) else distance(other, self)

    def __eq__(self, other):
        return distance(self, other) == 0

    def __lt__(self, other):
        return distance(self, other) > 0

    def __getitem__(self, index):
        return __c_pointer(__c_advanced(self, index))[0]


#: method rbegin crbegin (list|text|set|dict)
#: function rbegin
def cpp_rbegin(container):
    return ReverseIterator(container.end())


#: method rend crend (list|text|set|dict)
#: function rend
def cpp_rend(container):
    return ReverseIterator(container.begin())


#: function back_inserter inserter
class Inserter:
    def __init__(self, target, place=None):
        self.__target = target


#: function greater
def cpp_greater():
    return lambda a, b: b < a


#: function less
def cpp_less():
    return cpp_less_than


#: function plus
def cpp_plus():
    return lambda a, b: a + b


#: function multiplies
def cpp_multiplies():
    return lambda a, b: a * b


#: method what (object)
def cpp_what(error):
    return error.message


#: method remove (list)
def cpp_list_remove(items, value):
    cpp_erase(items, value)


#: method remove_if (list)
def cpp_list_remove_if(items, test):
    cpp_erase_if(items, test)


#: function __c_sorted_list
class SortedList:
    # A `multiset`, or a `set` with its own order. `items` is an empty list of the declared type.
    def __init__(self, items, less, unique, *given):
        self.items, self.less, self.unique = items, less or cpp_less_than, unique
        if len(given) == 1 and callable(given[0]):
            self.less = given[0]
        elif given:
            for item in given[0] if len(given) == 1 else __c_read(given[0], given[1]):
                self.insert(item)
        __c_by_value(self)

    def typed(self, item):
        self.items.append(item)
        return self.items.pop()

    def lower_bound(self, item):
        return cpp_lower_bound(self.begin(), self.end(), self.typed(item), self.less)

    def upper_bound(self, item):
        return cpp_upper_bound(self.begin(), self.end(), self.typed(item), self.less)

    def count(self, item):
        return distance(self.lower_bound(item), self.upper_bound(item))

    def contains(self, item):
        return self.count(item) > 0

    def find(self, item):
        return self.lower_bound(item) if self.count(item) else self.end()

    def insert(self, item, last=None):
        if last is not None:
            for each in __c_read(item, last):
                self.insert(each)
            return None
        if self.unique and self.count(item):
            return self.lower_bound(item), False
        place = self.upper_bound(item)
        self.items.insert(distance(self.items, place), item)
        return (place, True) if self.unique else place

    def emplace(self, item):
        return self.insert(item)

    def erase(self, *what):
        if __c_is_pointer(what[0]):
            return self.items.erase(*what)
        count = self.count(what[0])
        self.items.erase(self.lower_bound(what[0]), self.upper_bound(what[0]))
        return count

    def begin(self):
        return self.items.begin()

    def end(self):
        return self.items.end()

    def rbegin(self):
        return cpp_rbegin(self.items)

    def rend(self):
        return cpp_rend(self.items)

    def size(self):
        return len(self.items)

    def empty(self):
        return not self.items

    def clear(self):
        self.items.clear()

    def __iter__(self):
        return iter(self.items)


#: function __c_priority_queue
class CppPriorityQueue:
    # Kept in order, so the greatest item is the last.
    def __init__(self, items, less, *given):
        self.order = SortedList(items, less, False, *given)
        __c_by_value(self)

    def push(self, item):
        self.order.insert(item)

    def emplace(self, item):
        self.order.insert(item)

    def top(self):
        return self.order.items[-1]

    def pop(self):
        self.order.items.pop()

    def size(self):
        return self.order.size()

    def empty(self):
        return self.order.empty()


#: function __c_engine
def cpp_engine(seed=None):
    return lambda: rand()


#: function __c_uniform
def cpp_uniform(least, most):
    return lambda engine: random.randint(least, most)
