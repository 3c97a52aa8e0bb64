# What PascalABC.NET adds to LINQ.


#: function Range (int, int)
#: method To (int, int)
def pascal_range(first, last, step=1):
    return range(first, last + (1 if step > 0 else -1), step)


#: function Range (char, char)
#: function __letters
def pascal_letters(first, last):
    return [Chr(code) for code in range(Ord(first), Ord(last) + 1)]


#: method Downto (int, int)
def pascal_downto(first, last):
    return pascal_range(first, last, -1)


#: method Times (int)
def pascal_times(count):
    return range(count)


#: method Range (int)
def pascal_from_one(last):
    return range(1, last + 1)


#: method Step (range, int)
def pascal_step(numbers, step):
    return numbers[::step]


#: method Step (int)
def pascal_count_from(first, step=1):
    return pascal_iterate(first, lambda number: number + step)


#: method Iterate (any, function)
def pascal_iterate(first, following):
    def run():
        item = first
        while True:
            yield item
            item = following(item)

    return LinqQuery(run, [first])


#: function SeqWhile
def pascal_while(first, following, test):
    return linq_take_while(pascal_iterate(first, following), test)


#: function __numbered
def pascal_numbered(items):
    return enumerate(items)


#: method Numerate (iterable|object)
def pascal_numerate(items, start=1):
    return LinqQuery(lambda: ((i + start, item) for i, item in enumerate(items)))


#: method Tabulate (iterable|object, function)
def pascal_tabulate(items, function):
    return linq_select(items, lambda item: (item, function(item)))


#: method Sorted (iterable|object)
def pascal_sorted(items):
    return linq_order_by(items)


#: method SortedDescending (iterable|object)
def pascal_sorted_descending(items):
    return linq_order_by_descending(items)


#: method CountOf (iterable|object)
def pascal_count_of(items, wanted):
    return linq_count(items, lambda item: item == wanted)


#: method Product (iterable|object)
def pascal_product(items, convert=linq_same):
    return linq_fold(items, 1, lambda total, item: total * convert(item))


#: method PartialSum (iterable|object)
def pascal_partial_sum(items):
    total = 0
    sums = []
    for item in items:
        total += item
        sums.append(total)
    return sums


#: method LastMaxBy (iterable|object, function)
def pascal_last_max_by(items, key):
    return linq_max_by(linq_reverse(items), key)


#: method LastMinBy (iterable|object, function)
def pascal_last_min_by(items, key):
    return linq_min_by(linq_reverse(items), key)


#: method Cartesian (iterable|object, int)
#: method CartesianPower (iterable|object, int)
def pascal_power(items, length):
    rows = [[]]
    for _ in range(length):
        rows = [row + [item] for row in rows for item in items]
    return rows


#: method Cartesian (iterable|object)
#: function Cartesian
def pascal_cartesian(items, others, combine=None):
    return LinqQuery(lambda: (combine(a, b) if combine else (a, b) for a in items for b in others))


#: method ZipTuple (iterable|object)
#: function Zip
def pascal_zip(items, others, combine=None):
    return linq_zip(items, others, combine)


#: method Pairwise (iterable|object)
def pascal_pairwise(items, combine=None):
    every = list(items)
    return linq_zip(every, every[1:], combine)


#: method Nwise (iterable|object, int)
def pascal_windows(items, size):
    every = list(items)
    return [every[i : i + size] for i in range(len(every) - size + 1)]


#: method Batch (iterable|object, int)
def pascal_batch(items, size):
    return linq_chunk(items, size)


#: method AdjacentGroup (iterable|object)
def pascal_runs(items):
    runs = []
    for item in items:
        if runs and runs[-1][0] == item:
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


#: method Partition (iterable|object, function)
def pascal_partition(items, test):
    return (linq_where(items, test), linq_where(items, lambda item: not test(item)))


#: method Flatten (iterable|object)
def pascal_flatten(items):
    return linq_select_many(items, linq_same)


#: method EachCount (iterable|object)
def pascal_each_count(items, key=linq_same):
    return linq_to_dictionary(linq_group_by(items, key), linq_key, linq_count)


#: method Combinations (iterable|object, int)
def pascal_combinations(items, size):
    every = list(items)
    if size == 0:
        return [[]]
    return [[item] + rest for i, item in enumerate(every) for rest in pascal_combinations(every[i + 1 :], size - 1)]


#: method Permutations (iterable|object)
def pascal_permutations(items):
    every = list(items)
    if not every:
        yield []
    for i, item in enumerate(every):
        for rest in pascal_permutations(every[:i] + every[i + 1 :]):
            yield [item] + rest
