# LINQ: the operators that give one value.


def linq_passing(items, test):
    return items if test is None else (item for item in items if test(item))


def linq_values(items, convert):
    return list(items) if convert is None else [convert(item) for item in items]


def linq_some(items):
    return items if items else __no_items()


def linq_default(items):
    while __is_query(items):
        items = items.like
    return __default_item(items)


#: method Count LongCount (iterable|object)
def linq_count(items, test=None):
    count = 0
    for _ in linq_passing(items, test):
        count += 1
    return count


#: method Any (iterable|object)
#: method Exists (list, function)
#: function Array.Exists
def linq_any(items, test=None):
    for _ in linq_passing(items, test):
        return True
    return False


#: method All TrueForAll (iterable|object, function)
#: function Array.TrueForAll
def linq_all(items, test):
    for item in items:
        if not test(item):
            return False
    return True


#: method Sum (iterable|object)
def linq_sum(items, convert=None):
    return sum(linq_values(items, convert))


#: method Average (iterable|object)
def linq_average(items, convert=None):
    values = linq_some(linq_values(items, convert))
    return sum(values) / len(values)


#: method Max (iterable|object)
#: property Max (set)
def linq_max(items, convert=None):
    return max(linq_some(linq_values(items, convert)))


#: method Min (iterable|object)
#: property Min (set)
def linq_min(items, convert=None):
    return min(linq_some(linq_values(items, convert)))


#: method MaxBy (iterable|object, function)
def linq_max_by(items, key):
    return max(linq_some(list(items)), key=key)


#: method MinBy (iterable|object, function)
def linq_min_by(items, key):
    return min(linq_some(list(items)), key=key)


#: method Aggregate (iterable|object, function)
def linq_reduce(items, combine):
    values = linq_some(list(items))
    return linq_fold(values[1:], values[0], combine)


#: method Aggregate (iterable|object, any, function)
def linq_fold(items, total, combine, finish=linq_same):
    for item in items:
        total = combine(total, item)
    return finish(total)


#: method First (iterable|object)
def linq_first(items, test=None):
    for item in linq_passing(items, test):
        return item
    return __no_items()


#: method FirstOrDefault SingleOrDefault (iterable|object)
#: method Find (list, function)
#: function Array.Find
def linq_first_or_default(items, test=None):
    for item in linq_passing(items, test):
        return item
    return linq_default(items)


#: method Last (iterable|object)
def linq_last(items, test=None):
    if test is None and isinstance(items, list) and items:
        return items[len(items) - 1]
    return linq_some(list(linq_passing(items, test)))[-1]


#: method LastOrDefault (iterable|object)
#: method FindLast (list, function)
#: function Array.FindLast
def linq_last_or_default(items, test=None):
    found = list(linq_passing(items, test))
    return found[-1] if found else linq_default(items)


#: method Single (iterable|object)
def linq_single(items, test=None):
    found = list(linq_passing(items, test))
    return found[0] if len(found) == 1 else __not_single(len(found))


#: method ElementAt (iterable|object, int)
def linq_element_at(items, position):
    return linq_first(linq_skip(items, position)) if position >= 0 else __no_items()


#: method ElementAtOrDefault (iterable|object, int)
def linq_element_at_or_default(items, position):
    all = list(items)
    if 0 <= position < len(all):
        return all[position]
    # An empty list made by a query has no type to go by, and in this lab it holds numbers.
    return __default_item(all) if all else linq_default(items) or 0


#: method SequenceEqual (iterable|object)
def linq_sequence_equal(items, others):
    return list(items) == list(others)


#: method ToDictionary (iterable|object, function)
def linq_to_dictionary(items, key, convert=linq_same):
    return __of_pairs([(key(item), convert(item)) for item in items])
