# The methods of lists and arrays that take a function, and the small classes of .NET.


#: method Sort (list, function)
#: function Array.Sort (list, function)
def dotnet_sort(items, order):
    if __arity(order) == 1:
        items[:] = sorted(items, key=order)
    else:
        items[:] = dotnet_merge_sort(list(items), order)


def dotnet_merge_sort(items, compare):
    if len(items) < 2:
        return items
    middle = len(items) // 2
    left = dotnet_merge_sort(items[:middle], compare)
    right = dotnet_merge_sort(items[middle:], compare)
    merged = []
    i = 0
    for item in right:
        while i < len(left) and not dotnet_comes_first(item, left[i], compare):
            merged.append(left[i])
            i += 1
        merged.append(item)
    return merged + left[i:]


def dotnet_comes_first(a, b, compare):
    order = compare(a, b)
    # PascalABC.NET also takes a "less than" test.
    return order is True or order < 0


#: function Array.Sort (list, list)
def dotnet_sort_by_keys(keys, items):
    order = sorted(range(len(keys)), key=lambda i: keys[i])
    keys[:] = [keys[i] for i in order]
    items[: len(order)] = [items[i] for i in order]


#: method ForEach (iterable|object, function)
#: function Array.ForEach
def dotnet_for_each(items, action):
    for _ in linq_mapped(items, action):
        pass


#: method FindIndex (list, function)
#: function Array.FindIndex
def dotnet_find_index(items, test):
    for i, item in enumerate(items):
        if test(item):
            return i
    return -1


#: method FindLastIndex (list, function)
#: function Array.FindLastIndex
def dotnet_find_last_index(items, test):
    for i in range(len(items) - 1, -1, -1):
        if test(items[i]):
            return i
    return -1


#: method FindAll (list, function)
#: function Array.FindAll
def dotnet_find_all(items, test):
    return __array([item for item in items if test(item)])


#: method ConvertAll (list, function)
#: function Array.ConvertAll
def dotnet_convert_all(items, convert):
    return __array(linq_mapped(items, convert))


#: method RemoveAll (list, function)
def dotnet_remove_all(items, test):
    before = len(items)
    items[:] = [item for item in items if not test(item)]
    return before - len(items)


#: method RemoveWhere (set, function)
def dotnet_remove_where(items, test):
    doomed = [item for item in items if test(item)]
    items.ExceptWith(doomed)
    return len(doomed)


#: method BinarySearch (list)
#: function Array.BinarySearch
def dotnet_binary_search(items, wanted):
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == wanted:
            return middle
        if items[middle] < wanted:
            low = middle + 1
        else:
            high = middle - 1
    return -low - 1


#: function Random __new_random
def dotnet_random(seed=None):
    return DotnetRandom()


class DotnetRandom:
    pass


#: method Next (object)
def dotnet_next(source, least=2147483647, limit=None):
    if limit is None:
        least, limit = 0, least
    return __random_between(least, limit - 1)


#: method NextDouble (object)
def dotnet_next_double(source):
    return __random_real()


#: method Invoke (function)
def dotnet_invoke(function, *arguments):
    return function(*arguments)


#: property Message (object)
def dotnet_message(error):
    return error.message


#: function PriorityQueue
class DotnetPriorityQueue:
    """Each entry is a priority, a number that keeps equal priorities in order of arrival, and the item."""

    def __init__(self):
        self.entries = []
        self.arrivals = 0

    def __iter__(self):
        return [entry[2] for entry in self.entries]

    @property
    def Count(self):
        return len(self.entries)

    def Enqueue(self, item, priority):
        self.arrivals += 1
        heapq.heappush(self.entries, (priority, self.arrivals, item))

    def Dequeue(self):
        return heapq.heappop(linq_some(self.entries))[2]

    def Peek(self):
        return linq_some(self.entries)[0][2]

    def Clear(self):
        self.entries = []
