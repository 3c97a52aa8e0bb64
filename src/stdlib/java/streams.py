# `java.util.stream`. A stream is a generator, and a collector a function from one to its result.


#: method stream (list|set)
#: function Arrays.stream
def java_stream(items, start=0, end=None):
    yield from list(items)[start:end]


#: function Stream.of IntStream.of
def java_stream_of(*items):
    return java_stream(items[0] if len(items) == 1 and isinstance(items[0], list) else items)


#: function IntStream.range LongStream.range
def java_range(start, end):
    yield from range(start, end)


#: function IntStream.rangeClosed LongStream.rangeClosed
def java_range_closed(start, end):
    yield from range(start, end + 1)


#: function Stream.concat IntStream.concat
def java_concat(first, second):
    yield from first
    yield from second


#: function Stream.iterate IntStream.iterate
def java_iterate(item, test, step=None):
    while step is None or test(item):
        yield item
        item = (step or test)(item)


#: method chars (text)
def java_chars(text):
    return (ord(letter) for letter in text)


#: method boxed asLongStream parallel (generator)
def java_boxed(items):
    return items


#: method filter (generator)
def java_filter(items, test):
    return (item for item in items if test(item))


#: method map mapToInt mapToLong mapToObj (generator)
def java_map(items, change):
    return (change(item) for item in items)


#: method mapToDouble (generator)
def java_map_to_double(items, change):
    return (float(change(item)) for item in items)


#: method flatMap flatMapToInt (generator)
def java_flat_map(items, change):
    return (inner for item in items for inner in change(item))


#: method sorted (generator)
def java_stream_sorted(items, compare=None):
    yield from java_sorted(items, compare)


#: method distinct (generator)
def java_distinct(items):
    seen = []
    for item in items:
        if not seen.contains(item):
            seen.append(item)
            yield item


#: method limit (generator)
def java_limit(items, count):
    for _, item in zip(range(count), items):
        yield item


#: method skip (generator)
def java_skip(items, count):
    return (item for i, item in enumerate(items) if i >= count)


#: method takeWhile (generator)
def java_take_while(items, test):
    for item in items:
        if not test(item):
            return
        yield item


#: method toList toArray (generator)
def java_to_list(items, make=None):
    return list(items)


#: method count (generator)
def java_count(items):
    return len(list(items))


#: method sum (generator)
def java_sum(items):
    return sum(items)


#: method average (generator)
def java_average(items):
    items = list(items)
    return JavaOptional(sum(items) / len(items) if items else None)


#: method anyMatch (generator)
def java_any_match(items, test):
    return any(test(item) for item in items)


#: method allMatch (generator)
def java_all_match(items, test):
    return all(test(item) for item in items)


#: method noneMatch (generator)
def java_none_match(items, test):
    return not java_any_match(items, test)


#: method findFirst findAny (generator)
def java_find_first(items):
    return JavaOptional(next(items, None))


#: method reduce (generator, function)
def java_reduce(items, combine):
    total = None
    for item in items:
        total = item if total is None else combine(total, item)
    return JavaOptional(total)


#: method reduce (generator)
def java_reduce_from(items, total, combine):
    for item in items:
        total = combine(total, item)
    return total


#: method max (generator)
def java_stream_max(items, compare=java_natural):
    return java_reduce(items, lambda best, item: item if compare(item, best) > 0 else best)


#: method min (generator)
def java_stream_min(items, compare=java_natural):
    return java_reduce(items, lambda best, item: item if compare(item, best) < 0 else best)


#: method collect (generator)
def java_collect(items, collector):
    return collector(items)


#: function Collectors.toList
def java_list_collector():
    return lambda items: list(items)


#: function Collectors.toSet
def java_set_collector():
    return lambda items: set(items)


#: function Collectors.toCollection
def java_collection_collector(make):
    def collect(items):
        collection = make()
        collection.addAll(list(items))
        return collection
    
    return collect


#: function Collectors.toMap
def java_map_collector(key, value):
    return lambda items: {key(item): value(item) for item in items}


#: function Collectors.joining
def java_joining_collector(between="", before="", after=""):
    return lambda items: before + between.join(str(item) for item in items) + after


#: function Collectors.counting
def java_counting_collector():
    return java_count


#: function Collectors.groupingBy
def java_grouping_collector(key, collector=java_to_list):
    def collect(items):
        groups = {}
        for item in items:
            groups.setdefault(key(item), []).append(item)
        return {name: collector(group) for name, group in groups.items()}
    
    return collect


#: function Function.identity
def java_identity():
    return lambda item: item


#: function Optional.of Optional.ofNullable Optional.empty OptionalInt.of OptionalInt.empty
class JavaOptional:
    def __init__(self, value=None):
        self.value = value

    def isPresent(self):
        return self.value is not None

    def isEmpty(self):
        return self.value is None

    def get(self):
        return __c_present(self.value)

    def getAsInt(self):
        return self.get()

    def getAsDouble(self):
        return self.get()

    def orElseThrow(self, make=None):
        if self.value is None and make is not None:
            raise make()
        return self.get()

    def orElse(self, other):
        return other if self.value is None else self.value

    def orElseGet(self, make):
        return make() if self.value is None else self.value

    def ifPresent(self, action):
        if self.value is not None:
            action(self.value)

    def ifPresentOrElse(self, action, otherwise):
        return otherwise() if self.value is None else action(self.value)

    def map(self, change):
        return JavaOptional(None if self.value is None else change(self.value))
