# LINQ: the operators that give another sequence.


class LinqQuery:
    """Runs afresh each time that it is walked. `like` is a sequence with items of the same type, if one is known."""

    def __init__(self, run, like=None):
        self.run = run
        self.like = like

    def __iter__(self):
        return self.run()

    def __str__(self):
        return str(list(self))


class LinqOrdered:
    """`keys` holds each key function with whether it sorts downwards, the most significant first."""

    def __init__(self, like, keys):
        self.like = like
        self.keys = keys

    def __iter__(self):
        items = list(self.like)
        for key, descending in reversed(self.keys):
            items.sort(key=key, reverse=descending)
        return items

    def __str__(self):
        return str(list(self))


class LinqGroup:
    def __init__(self, key):
        self.group_key = key
        self.like = []

    def __iter__(self):
        return self.like


#: property Key (object)
def linq_key(group):
    return group.group_key


def linq_same(item):
    return item


def linq_mapped(items, function):
    if __arity(function) == 2:
        for i, item in enumerate(items):
            yield function(item, i)
    else:
        for item in items:
            yield function(item)


#: method Select (iterable|object, function)
def linq_select(items, convert):
    return LinqQuery(lambda: linq_mapped(items, convert))


#: method Where (iterable|object, function)
def linq_where(items, test):
    if __arity(test) == 2:
        return LinqQuery(lambda: (item for i, item in enumerate(items) if test(item, i)), items)
    return LinqQuery(lambda: (item for item in items if test(item)), items)


#: method SelectMany (iterable|object, function)
def linq_select_many(items, expand, combine=None):
    if combine is None:
        return LinqQuery(lambda: (part for parts in linq_mapped(items, expand) for part in parts))
    return LinqQuery(lambda: (combine(item, part) for item in items for part in expand(item)))


#: method Cast OfType AsEnumerable (iterable|object)
def linq_cast(items):
    return LinqQuery(lambda: (item for item in items), items)


#: method OrderBy (iterable|object, function)
#: method Order (iterable|object)
def linq_order_by(items, key=linq_same):
    return LinqOrdered(items, [(key, False)])


#: method OrderByDescending (iterable|object, function)
#: method OrderDescending (iterable|object)
def linq_order_by_descending(items, key=linq_same):
    return LinqOrdered(items, [(key, True)])


#: method ThenBy (object, function)
def linq_then_by(ordered, key):
    return LinqOrdered(ordered.like, ordered.keys + [(key, False)])


#: method ThenByDescending (object, function)
def linq_then_by_descending(ordered, key):
    return LinqOrdered(ordered.like, ordered.keys + [(key, True)])


# A list's own `Reverse` works in place, so a front end calls the hidden name where the result is used.
#: method Reverse __reversed (iterable|object)
def linq_reverse(items):
    return LinqQuery(lambda: list(items)[::-1], items)


#: method Take (iterable|object, int)
def linq_take(items, count):
    return LinqQuery(lambda: (item for _, item in zip(range(count), items)), items)


#: method Skip (iterable|object, int)
def linq_skip(items, count):
    return LinqQuery(lambda: (item for i, item in enumerate(items) if i >= count), items)


#: method TakeLast (iterable|object, int)
def linq_take_last(items, count):
    return LinqQuery(lambda: list(items)[-count:] if count > 0 else [], items)


#: method SkipLast (iterable|object)
def linq_skip_last(items, count=1):
    return LinqQuery(lambda: list(items)[:-count] if count > 0 else list(items), items)


#: method TakeWhile (iterable|object, function)
def linq_take_while(items, test):
    def run():
        numbered = __arity(test) == 2
        for i, item in enumerate(items):
            if not (test(item, i) if numbered else test(item)):
                return
            yield item

    return LinqQuery(run, items)


#: method SkipWhile (iterable|object, function)
def linq_skip_while(items, test):
    def run():
        skipping = True
        for item in items:
            skipping = skipping and test(item)
            if not skipping:
                yield item

    return LinqQuery(run, items)


#: method Concat (iterable|object)
def linq_concat(items, more):
    return LinqQuery(lambda: (item for part in (items, more) for item in part), items)


#: method Append (iterable|object)
def linq_append(items, item):
    return linq_concat(items, [item])


#: method Prepend (iterable|object)
def linq_prepend(items, item):
    return linq_concat([item], items)


#: method DefaultIfEmpty (iterable|object)
def linq_default_if_empty(items, *default):
    # With no type to go by, the usual `DefaultIfEmpty().Max()` is over numbers.
    return LinqQuery(lambda: list(items) or list(default) or [linq_default(items) or 0], items)


#: method Distinct DistinctBy (iterable|object)
def linq_distinct(items, key=linq_same):
    def run():
        seen = [].ToHashSet()
        for item in items:
            if seen.Add(key(item)):
                yield item

    return LinqQuery(run, items)


#: method Union (iterable|object)
def linq_union(items, more):
    return linq_distinct(linq_concat(items, more))


#: method Intersect (iterable|object)
def linq_intersect(items, others):
    return LinqQuery(lambda: linq_sifted(items, others.ToHashSet(), True), items)


#: method Except (iterable|object)
def linq_except(items, others):
    return LinqQuery(lambda: linq_sifted(items, others.ToHashSet(), False), items)


def linq_sifted(items, others, among):
    return [item for item in linq_distinct(items) if (item in others) == among]


#: method Zip (iterable|object)
def linq_zip(items, others, combine=None):
    return LinqQuery(lambda: (combine(a, b) if combine else (a, b) for a, b in zip(items, others)))


#: method Chunk (iterable|object, int)
def linq_chunk(items, size):
    def run():
        every = list(items)
        return [every[i : i + size] for i in range(0, len(every), size)]

    return LinqQuery(run)


#: method GroupBy (iterable|object, function)
def linq_group_by(items, key, convert=linq_same):
    def run():
        groups = {}
        for item in items:
            name = key(item)
            if name not in groups:
                groups[name] = LinqGroup(name)
            groups[name].like.append(item)
        if __arity(convert) == 2:
            return [convert(name, groups[name].like) for name in groups]
        for name in groups:
            groups[name].like = [convert(item) for item in groups[name].like]
        return [groups[name] for name in groups]

    return LinqQuery(run)


#: function Enumerable.Range
def linq_range(start, count):
    return range(start, start + count)


#: function Enumerable.Repeat
def linq_repeat(item, count):
    return [item] * count


#: function Enumerable.Empty
def linq_empty():
    return []
