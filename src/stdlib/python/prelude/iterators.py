# `itertools`.


#: function itertools.count
def py_count(start=0, step=1):
    while True:
        yield start
        start += step


#: function itertools.cycle
def py_cycle(items):
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        yield from seen


#: function itertools.repeat
def py_repeat(item, times=None):
    for _ in py_count() if times is None else range(times):
        yield item


#: function itertools.chain
def py_chain(*sources):
    return py_chain_all(sources)


#: function itertools.chain.from_iterable
def py_chain_all(sources):
    for source in sources:
        yield from source


#: function itertools.accumulate
def py_accumulate(items, func=None, initial=None):
    total = PyAbsent
    for item in items if initial is None else py_chain([initial], items):
        total = item if total is PyAbsent else total + item if func is None else func(total, item)
        yield total


#: function itertools.compress
def py_compress(items, chosen):
    return (item for item, wanted in zip(items, chosen) if wanted)


#: function itertools.takewhile
def py_take_while(test, items):
    for item in items:
        if not test(item):
            return
        yield item


#: function itertools.dropwhile
def py_drop_while(test, items):
    dropping = True
    for item in items:
        dropping = dropping and test(item)
        if not dropping:
            yield item


#: function itertools.filterfalse
def py_filter_false(test, items):
    return (item for item in items if not (item if test is None else test(item)))


#: function itertools.starmap
def py_star_map(function, rows):
    return (function(*row) for row in rows)


#: function itertools.islice
def py_slice_of(items, first, end=PyAbsent, step=None):
    start, end = (0, first) if end is PyAbsent else (first or 0, end)
    if end == 0:
        return
    for position, item in enumerate(items):
        if position >= start and (position - start) % (step or 1) == 0:
            yield item
        if position + 1 == end:
            return


#: function itertools.pairwise
def py_pairwise(items):
    previous = PyAbsent
    for item in items:
        if previous is not PyAbsent:
            yield previous, item
        previous = item


#: function itertools.batched
def py_batched(items, size):
    source = iter(items)
    while batch := tuple(py_slice_of(source, size)):
        yield batch


#: function itertools.tee
def py_tee(items, n=2):
    stored = list(items)
    return tuple([iter(stored) for _ in range(n)])


# A group is read whole before it is given.
#: function itertools.groupby
def py_group_by(items, key=None):
    run, shared = [], None
    for item in items:
        label = item if key is None else key(item)
        if run and label != shared:
            yield shared, iter(run)
            run = []
        if not run:
            shared = label
        run.append(item)
    if run:
        yield shared, iter(run)


#: function itertools.zip_longest
def py_zip_longest(*sources, fillvalue=None):
    sources = [iter(source) for source in sources]
    while True:
        row = [next(source, NoneType) for source in sources]
        if all(item is NoneType for item in row):
            return
        yield tuple([fillvalue if item is NoneType else item for item in row])


#: function itertools.product
def py_product(*sources, repeat=1):
    pools = [tuple(source) for source in sources] * repeat
    if len(pools) == 2:
        first, second = pools
        return ((a, b) for a in first for b in second)
    rows = iter([()])
    for pool in pools:
        rows = py_extended(rows, pool)
    return rows


def py_extended(rows, pool):
    for row in rows:
        for item in pool:
            yield row + (item,)


#: function itertools.permutations
def py_permutations(items, r=None):
    pool = tuple(items)
    return py_arrangements((), pool, len(pool) if r is None else r)


def py_arrangements(start, pool, left):
    if left == 0:
        yield start
    elif left == 1:
        for item in pool:
            yield start + (item,)
    elif left <= len(pool):
        for i in range(len(pool)):
            yield from py_arrangements(start + (pool[i],), pool[:i] + pool[i + 1:], left - 1)


#: function itertools.combinations
def py_combinations(items, r):
    return py_choices((), tuple(items), 0, r, 1)


#: function itertools.combinations_with_replacement
def py_combinations_with_replacement(items, r):
    return py_choices((), tuple(items), 0, r, 0)


# `gap` is how far past a chosen item the next one may start.
def py_choices(start, pool, first, left, gap):
    if left == 0:
        yield start
        return
    for i in range(first, len(pool) - gap * (left - 1)):
        if left == 1:
            yield start + (pool[i],)
        else:
            yield from py_choices(start + (pool[i],), pool, i + gap, left - 1, gap)
