# `functools`, `operator`, `bisect` and the rest of `heapq`.


#: function functools.reduce
def py_reduce(function, items, total=PyAbsent):
    for item in items:
        total = item if total is PyAbsent else function(total, item)
    return py_chosen(total, PyAbsent)


#: function functools.partial
def py_partial(_function, *first, **preset):
    return lambda *rest, **options: _function(*first, *rest, **(preset | options))


#: function functools.wraps
def py_wraps(_function):
    return lambda wrapper: wrapper


# It never forgets, which changes no result of a function that is fit to be cached.
#: function functools.cache
class PyCached:
    def __init__(self, function):
        self.function, self.results = function, {}

    def __call__(self, *arguments, **options):
        key = (arguments, options) if options else arguments
        result = self.results.get(key, PyAbsent)
        if result is PyAbsent:
            result = self.results[key] = self.function(*arguments, **options)
        return result

    def cache_clear(self):
        self.results.clear()


#: function functools.lru_cache
def py_lru_cache(maxsize=None, typed=False):
    return PyCached(maxsize) if callable(maxsize) else PyCached


class PyCompared:
    def __init__(self, compare, value):
        self.compare, self.value = compare, value

    def __lt__(self, other):
        return self.compare(self.value, other.value) < 0


#: function functools.cmp_to_key
def py_compare_to_key(compare):
    return lambda value: PyCompared(compare, value)


#: function operator.itemgetter
def py_item_getter(key, *more):
    if more:
        return lambda items: tuple([items[each] for each in (key, *more)])
    return lambda items: items[key]


#: function operator.attrgetter
def py_attribute_getter(name, *more):
    if more:
        return lambda record: tuple([getattr(record, each) for each in (name, *more)])
    return lambda record: getattr(record, name)


#: function operator.add
def py_operator_add(a, b):
    return a + b


#: function operator.sub
def py_operator_sub(a, b):
    return a - b


#: function operator.mul
def py_operator_mul(a, b):
    return a * b


#: function operator.truediv
def py_operator_truediv(a, b):
    return a / b


#: function operator.floordiv
def py_operator_floordiv(a, b):
    return a // b


#: function operator.mod
def py_operator_mod(a, b):
    return a % b


#: function operator.pow
def py_operator_pow(a, b):
    return a ** b


#: function operator.and_
def py_operator_and(a, b):
    return a & b


#: function operator.or_
def py_operator_or(a, b):
    return a | b


#: function operator.xor
def py_operator_xor(a, b):
    return a ^ b


#: function operator.eq
def py_operator_eq(a, b):
    return a == b


#: function operator.ne
def py_operator_ne(a, b):
    return a != b


#: function operator.lt
def py_operator_lt(a, b):
    return a < b


#: function operator.le
def py_operator_le(a, b):
    return a <= b


#: function operator.gt
def py_operator_gt(a, b):
    return a > b


#: function operator.ge
def py_operator_ge(a, b):
    return a >= b


#: function operator.getitem
def py_operator_getitem(a, b):
    return a[b]


#: function operator.contains
def py_operator_contains(a, b):
    return b in a


#: function operator.neg
def py_operator_neg(a):
    return -a


#: function operator.not_
def py_operator_not(a):
    return not a


# The first position whose item is not `before` the wanted place.
def py_bisect(items, before, low, high, key):
    if high is None:
        high = len(items)
    while low < high:
        middle = (low + high) // 2
        if before(items[middle] if key is None else key(items[middle])):
            low = middle + 1
        else:
            high = middle
    return low


#: function bisect.bisect_left
def py_bisect_left(items, wanted, lo=0, hi=None, key=None):
    return py_bisect(items, lambda item: item < wanted, lo, hi, key)


#: function bisect.bisect_right bisect.bisect
def py_bisect_right(items, wanted, lo=0, hi=None, key=None):
    return py_bisect(items, lambda item: not wanted < item, lo, hi, key)


#: function bisect.insort_left
def py_insort_left(items, item, lo=0, hi=None, key=None):
    items.insert(py_bisect_left(items, item if key is None else key(item), lo, hi, key), item)


#: function bisect.insort_right bisect.insort
def py_insort_right(items, item, lo=0, hi=None, key=None):
    items.insert(py_bisect_right(items, item if key is None else key(item), lo, hi, key), item)


#: function heapq.heappushpop
def py_heap_push_pop(heap, item):
    return heapq.heapreplace(heap, item) if heap and heap[0] < item else item


#: function heapq.nlargest
def py_largest(n, items, key=None):
    return py_sorted(items, key, True)[:max(n, 0)]


#: function heapq.nsmallest
def py_smallest(n, items, key=None):
    return py_sorted(items, key)[:max(n, 0)]


#: function heapq.merge
def py_merge(*sources, key=None, reverse=False):
    return iter(py_sorted(py_chain(*sources), key, reverse))


class PyManaged:
    def __init__(self, steps):
        self.steps = steps

    def __enter__(self):
        return next(self.steps)

    def __exit__(self, kind, error, trace):
        next(self.steps, None)


#: function contextlib.contextmanager
def py_context_manager(function):
    return lambda *arguments, **keywords: PyManaged(function(*arguments, **keywords))
