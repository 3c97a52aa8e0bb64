# The parts of `java.util` that take a callback or are objects of their own.


def java_natural(a, b):
    return -1 if a < b else 1 if b < a else 0


def java_sorted(items, compare):
    return cpp_sorted(list(items), compare and (lambda a, b: compare(a, b) < 0))


#: method sort (list)
#: function Collections.sort Arrays.sort (list, function|object|nil)
def java_sort(items, compare):
    items[:] = java_sorted(items, compare)


#: function Arrays.sort (list, int)
def java_sort_part(items, start, end, compare=None):
    items[start:end] = java_sorted(items[start:end], compare)


#: function Arrays.setAll
def java_set_all(items, make):
    for i in range(len(items)):
        items[i] = make(i)


#: function Arrays.binarySearch Collections.binarySearch
def java_binary_search(items, wanted):
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == wanted:
            return middle
        low, high = (middle + 1, high) if items[middle] < wanted else (low, middle - 1)
    return -low - 1


#: function Collections.swap
def java_swap(items, i, j):
    items[i], items[j] = items[j], items[i]


#: function Collections.nCopies
def java_copies(count, item):
    return [item] * count


#: function Collections.max
def java_greatest(items, compare):
    return java_stream_max(items, compare).get()


#: function Collections.min
def java_least(items, compare):
    return java_stream_min(items, compare).get()


#: function Comparator.naturalOrder
def java_natural_order():
    return java_natural


#: function Comparator.reverseOrder Collections.reverseOrder
#: method reversed (function|object)
def java_reversed(compare=java_natural):
    return lambda a, b: compare(b, a)


#: function Comparator.comparing Comparator.comparingInt Comparator.comparingLong Comparator.comparingDouble
def java_comparing(key, compare=java_natural):
    return lambda a, b: compare(key(a), key(b))


#: function Map.Entry.comparingByKey
def java_by_key(compare=java_natural):
    return lambda a, b: compare(a[0], b[0])


#: function Map.Entry.comparingByValue
def java_by_value(compare=java_natural):
    return lambda a, b: compare(a[1], b[1])


#: method thenComparing thenComparingInt thenComparingLong thenComparingDouble (function|object)
def java_then_comparing(first, second, compare=java_natural):
    if not __java_takes_two(second):
        second = java_comparing(second, compare)
    return lambda a, b: first(a, b) or second(a, b)


#: method apply applyAsInt test accept get getAsInt getAsBoolean run call compare (function)
def java_call(function, *arguments):
    return function(*arguments)


#: method negate (function)
def java_negate(test):
    return lambda *arguments: not test(*arguments)


#: method forEach (list|set|generator)
def java_for_each(items, action):
    for item in items:
        action(item)


#: method forEach (dict)
def java_for_each_entry(table, action):
    for key, value in list(table.items()):
        action(key, value)


#: method removeIf (list|set)
def java_remove_if(items, test):
    count = len(items)
    kept = [item for item in items if not test(item)]
    items.clear()
    items.addAll(kept)
    return len(items) != count


#: method removeAll (list|set)
def java_remove_all(items, others):
    return java_remove_if(items, lambda item: item in others)


#: method retainAll (list|set)
def java_retain_all(items, others):
    return java_remove_if(items, lambda item: item not in others)


#: method containsAll (list|set)
def java_contains_all(items, others):
    return all(item in items for item in others)


#: function Collections.disjoint
def java_disjoint(items, others):
    return not any(item in items for item in others)


#: method replaceAll (list)
def java_replace_all(items, change):
    items[:] = [change(item) for item in items]


#: method lastIndexOf (list)
def java_last_index_of(items, wanted):
    return len(items) - 1 - items[::-1].index(wanted) if wanted in items else -1


#: method reversed (list)
#: method descendingSet (set)
def java_backwards(items):
    return list(items)[::-1]


#: method containsValue (dict)
def java_contains_value(table, value):
    return value in table.values()


#: method putIfAbsent (dict)
def java_put_if_absent(table, key, value):
    old = table.get(key)
    if old is None:
        table[key] = value
    return old


#: method computeIfAbsent (dict)
def java_compute_if_absent(table, key, make):
    if table.get(key) is None:
        table[key] = make(key)
    return table[key]


#: method compute (dict)
def java_compute(table, key, change):
    value = change(key, table.get(key))
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value
    return value


#: method merge (dict)
def java_merge(table, key, value, combine):
    return java_compute(table, key, lambda _, old: value if old is None else combine(old, value))


#: method first (set)
#: method firstKey (dict)
def java_first(items):
    return __java_keys(items)[0]


#: method last (set)
#: method lastKey (dict)
def java_last(items):
    return __java_keys(items)[-1]


#: method firstEntry (dict)
def java_first_entry(table):
    return table.entrySet()[0] if table else None


#: method lastEntry (dict)
def java_last_entry(table):
    return table.entrySet()[-1] if table else None


#: method pollFirst (set)
def java_poll_first(items):
    if not items:
        return None
    item = java_first(items)
    items.remove(item)
    return item


#: method pollLast (set)
def java_poll_last(items):
    if not items:
        return None
    item = java_last(items)
    items.remove(item)
    return item


#: method floor (set)
#: method floorKey (dict)
def java_floor(items, bound):
    return max([item for item in __java_keys(items) if item <= bound], default=None)


#: method lower (set)
#: method lowerKey (dict)
def java_lower(items, bound):
    return max([item for item in __java_keys(items) if item < bound], default=None)


#: method ceiling (set)
#: method ceilingKey (dict)
def java_ceiling(items, bound):
    return min([item for item in __java_keys(items) if item >= bound], default=None)


#: method higher (set)
#: method higherKey (dict)
def java_higher(items, bound):
    return min([item for item in __java_keys(items) if item > bound], default=None)


#: method getMessage (object)
def java_message(error):
    return error.message


#: method printStackTrace (object)
def java_print_stack_trace(error):
    pass


#: method iterator (list|set)
class JavaIterator:
    def __init__(self, collection):
        self.collection, self.items = collection, list(collection)
        self.taken = self.removed = 0

    def hasNext(self):
        return self.taken < len(self.items)

    def next(self):
        self.taken += 1
        return self.items[self.taken - 1]

    def remove(self):
        if isinstance(self.collection, list):
            del self.collection[self.taken - 1 - self.removed]
        else:
            self.collection.remove(self.items[self.taken - 1])
        self.removed += 1


#: function PriorityQueue
class JavaPriorityQueue:
    # Kept in order, so the least item is the first.
    def __init__(self, *given):
        compare = given[-1] if given and callable(given[-1]) else java_natural
        self.order = SortedList([], lambda a, b: compare(a, b) < 0, False)
        self.items = self.order.items
        if given and isinstance(given[0], (list, set)):
            self.addAll(given[0])

    def add(self, item):
        self.order.insert(item)
        return True

    def offer(self, item):
        return self.add(item)

    def addAll(self, items):
        for item in items:
            self.add(item)

    def peek(self):
        return self.items[0] if self.items else None

    def poll(self):
        return self.items.pop(0) if self.items else None

    def remove(self, *item):
        return self.items.__c_remove_value(item[0]) if item else self.items.pop(0)

    def contains(self, item):
        return item in self.items

    def size(self):
        return len(self.items)

    def isEmpty(self):
        return not self.items

    def clear(self):
        self.items.clear()

    def __iter__(self):
        return iter(self.items)


#: function Point
class JavaPoint:
    def __init__(self, x=0, y=None):
        self.x, self.y = (x, y or 0) if isinstance(x, int) else (x.x, x.y)

    def getX(self):
        return float(self.x)

    def getY(self):
        return float(self.y)

    def translate(self, dx, dy):
        self.x += dx
        self.y += dy

    def __eq__(self, other):
        return isinstance(other, JavaPoint) and self.x == other.x and self.y == other.y

    def __str__(self):
        return f"java.awt.Point[x={self.x},y={self.y}]"


#: function Random
class JavaRandom:
    def __init__(self, seed=None):
        pass

    def nextInt(self, *bounds):
        return random.randrange(*(bounds or (-(2**31), 2**31)))

    def nextDouble(self):
        return random.random()

    def nextBoolean(self):
        return random.random() < 0.5
