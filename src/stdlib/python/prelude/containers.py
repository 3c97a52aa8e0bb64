# The less used methods of the containers and of strings.


#: method sort (list)
def py_sort(items, key=None, reverse=False):
    items[:] = py_sorted(items, key, reverse)


#: function dict collections.OrderedDict
def py_dict(*sources, **entries):
    return {**dict(*sources), **entries}


#: function dict.fromkeys
def py_from_keys(keys, value=None):
    return {key: value for key in keys}


#: method update (dict)
def py_update(dictionary, *sources, **entries):
    dictionary.update(*sources)
    dictionary.update(entries)


#: method popitem (dict)
def py_pop_item(dictionary, last):
    return dictionary.popitem(last)


#: method move_to_end (dict)
def py_move_to_end(dictionary, key, last=True):
    value = dictionary.pop(key)
    if last:
        dictionary[key] = value
    else:
        entries = {key: value, **dictionary}
        dictionary.clear()
        dictionary.update(entries)


# What `in` needs of `keys()`, without a copy.
#: function __keys
def py_keys(mapping):
    return mapping if isinstance(mapping, dict) else mapping.keys()


#: function collections.Counter
def py_counter(**counts):
    return collections.Counter(counts)


#: method most_common (dict)
def py_most_common(counter, n=None):
    return py_sorted(counter.items(), lambda entry: entry[1], True)[:n]


#: method total (dict)
def py_total(counter):
    return sum(counter.values())


#: method elements (dict)
def py_elements(counter):
    return (item for item, count in counter.items() for _ in range(count))


#: method subtract (dict)
def py_subtract(counter, items):
    for item, count in collections.Counter(items).items():
        counter[item] -= count


#: method difference_update (set)
def py_difference_update(items, *others):
    for other in others:
        items -= frozenset(other)


#: method intersection_update (set)
def py_intersection_update(items, *others):
    for other in others:
        items &= frozenset(other)


#: method symmetric_difference_update (set)
def py_symmetric_difference_update(items, other):
    items ^= frozenset(other)


#: method isdisjoint (set)
def py_is_disjoint(items, other):
    return not any(item in items for item in other)


#: method extendleft (list)
def py_extend_left(queue, items):
    queue[:0] = list(items)[::-1]


#: function collections.deque
def py_deque(iterable=(), maxlen=None):
    return collections.deque(iterable) if maxlen is None else PyBoundedDeque(iterable, maxlen)


class PyBoundedDeque:
    def __init__(self, items, maxlen):
        self.items, self.maxlen = [], maxlen
        self.extend(items)

    def append(self, item):
        self.items.append(item)
        if len(self.items) > self.maxlen:
            self.items.pop(0)

    def appendleft(self, item):
        self.items.insert(0, item)
        del self.items[self.maxlen:]

    def extend(self, items):
        for item in list(items):
            self.append(item)

    def pop(self):
        return self.items.pop()

    def popleft(self):
        return self.items.pop(0)

    def clear(self):
        self.items.clear()

    def count(self, item):
        return self.items.count(item)

    def __getitem__(self, index):
        return self.items[index]

    def __setitem__(self, index, item):
        self.items[index] = item

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        return self.items

    def __str__(self):
        return f"deque({self.items}, maxlen={self.maxlen})"


#: function queue.Queue queue.SimpleQueue
class PyQueue:
    def __init__(self, maxsize=0):
        self.queue = []

    def put(self, item):
        self.queue.append(item)

    def get(self):
        return self.queue.pop(0)

    def empty(self):
        return not self.queue

    def qsize(self):
        return len(self.queue)


#: function queue.LifoQueue
class PyLifoQueue(PyQueue):
    def get(self):
        return self.queue.pop()


#: function queue.PriorityQueue
class PyPriorityQueue(PyQueue):
    def put(self, item):
        heapq.heappush(self.queue, item)

    def get(self):
        return heapq.heappop(self.queue)


#: method _asdict (tuple)
#: function dataclasses.asdict
def py_as_dict(record):
    return {name: getattr(record, name) for name in __fields(record)}


#: function dataclasses.astuple
def py_as_tuple(record):
    return tuple(py_as_dict(record).values())


#: method _make (function)
def py_make(maker, items):
    return maker(*items)


#: method _replace (tuple)
def py_replace_items(record, **changes):
    return __with_items(record, (py_as_dict(record) | changes).values())


#: function dataclasses.replace
def py_replace_fields(record, **changes):
    changed = copy.copy(record)
    for name, value in changes.items():
        setattr(changed, name, value)
    return changed


#: method format (string)
def py_format(_template, *_values, **names):
    return __format_with_names(_template, _values, names)


#: method split (string)
def py_split(text, sep=None, maxsplit=-1):
    return text.split(sep, maxsplit)


#: method rsplit (string)
def py_split_from_right(text, sep=None, maxsplit=-1):
    parts = text[::-1].split(None if sep is None else sep[::-1], maxsplit)
    return [part[::-1] for part in parts[::-1]]


#: method partition (string)
def py_partition(text, separator):
    parts = text.split(separator, 1)
    return (text, "", "") if len(parts) == 1 else (parts[0], separator, parts[1])


#: method rpartition (string)
def py_partition_from_right(text, separator):
    parts = py_split_from_right(text, separator, 1)
    return ("", "", text) if len(parts) == 1 else (parts[0], separator, parts[1])


#: method removeprefix (string)
def py_remove_prefix(text, prefix):
    return text[len(prefix):] if text.startswith(prefix) else text


#: method removesuffix (string)
def py_remove_suffix(text, suffix):
    return text[:len(text) - len(suffix)] if text.endswith(suffix) else text


#: method center (string)
def py_center(text, width, fill=" "):
    missing = max(width - len(text), 0)
    before = missing // 2 + (missing & width & 1)
    return fill * before + text + fill * (missing - before)


#: method zfill (string)
def py_zero_fill(text, width):
    signs = 1 if text.startswith(("-", "+")) else 0
    return text[:signs] + text[signs:].rjust(width - signs, "0")


#: method istitle (string)
def py_is_title(text):
    return text == text.title() and text != text.lower()


#: function str.maketrans
def py_translation(old, new="", dropped=""):
    pairs = old.items() if isinstance(old, dict) else zip(old, new)
    table = {key if isinstance(key, int) else ord(key): value for key, value in pairs}
    return table | {ord(letter): None for letter in dropped}


#: method translate (string)
def py_translate(text, table):
    letters = [table.get(ord(letter), letter) for letter in text]
    return "".join([chr(letter) if isinstance(letter, int) else letter or "" for letter in letters])


# What the name of an `Enum` stands for. The front end adds the members one by one.
#: function __enumeration
class PyEnumeration:
    def __init__(self):
        self.__members__, self._entries_ = {}, []

    # With no `member`, the value stands for itself. A value that is there already gains another name.
    def _add_(self, name, value, member):
        for known, first in self._entries_:
            if known == value:
                return self.__members__.setdefault(name, first)
        if member is None:
            member = value
        else:
            member.name, member.value = name, value
        self._entries_.append((value, member))
        return self.__members__.setdefault(name, member)

    def __iter__(self):
        return [member for _, member in self._entries_]

    def __len__(self):
        return len(self._entries_)

    def __getitem__(self, name):
        return self.__members__[name]

    def __call__(self, value):
        for known, member in self._entries_:
            if known == value or member is value:
                return member
        raise ValueError(repr(value))
