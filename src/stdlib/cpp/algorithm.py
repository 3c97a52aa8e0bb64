# `<algorithm>` and `<numeric>`. Each reads its range into a list, works on that, and writes it back.


def cpp_less_than(a, b):
    return a < b


def cpp_merge_sorted(left, right, less):
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if less(right[j], left[i]):
            merged.append(right[j])
            j += 1
        else:
            merged.append(left[i])
            i += 1
    return merged + left[i:] + right[j:]


def cpp_sorted(items, less):
    if less is None:
        return sorted(items)
    if len(items) < 2:
        return items
    middle = len(items) // 2
    return cpp_merge_sorted(cpp_sorted(items[:middle], less), cpp_sorted(items[middle:], less), less)


def cpp_partition_point(first, last, before):
    low, high = 0, distance(first, last)
    while low < high:
        middle = (low + high) // 2
        if before(__c_pointer(__c_advanced(first, middle))[0]):
            low = middle + 1
        else:
            high = middle
    return __c_advanced(first, low)


def cpp_best_position(first, last, better):
    items = __c_read(first, last)
    best = 0
    for i in range(1, len(items)):
        if better(items[i], items[best]):
            best = i
    return __c_advanced(first, best)


def cpp_permuted(first, last, less):
    items = __c_read(first, last)
    i = len(items) - 2
    while i >= 0 and not less(items[i], items[i + 1]):
        i -= 1
    if i >= 0:
        j = len(items) - 1
        while not less(items[i], items[j]):
            j -= 1
        items[i], items[j] = items[j], items[i]
    __c_put(first, items[: i + 1] + items[i + 1 :][::-1])
    return i >= 0


#: function sort stable_sort (any, pointer|object)
def cpp_sort(first, last, less=None):
    __c_put(first, cpp_sorted(__c_read(first, last), less))


#: function partial_sort nth_element (any, pointer|object)
def cpp_partial_sort(first, middle, last, less=None):
    cpp_sort(first, last, less)


#: function is_sorted (any, pointer|object)
def cpp_is_sorted(first, last, less=cpp_less_than):
    items = __c_read(first, last)
    return not any(less(items[i], items[i - 1]) for i in range(1, len(items)))


#: function reverse (any, pointer|object)
def cpp_reverse(first, last):
    __c_put(first, __c_read(first, last)[::-1])


#: function reverse_copy (any, pointer|object)
def cpp_reverse_copy(first, last, out):
    return __c_put(out, __c_read(first, last)[::-1])


#: function rotate (any, pointer|object)
def cpp_rotate(first, middle, last):
    head, tail = __c_read(first, middle), __c_read(middle, last)
    __c_put(first, tail + head)
    return __c_advanced(first, len(tail))


#: function fill (any, pointer|object)
def cpp_fill(first, last, value):
    __c_put(first, [value] * distance(first, last))


#: function fill_n (any, int)
def cpp_fill_n(first, count, value):
    return __c_put(first, [value] * count)


#: function iota (any, pointer|object)
def cpp_iota(first, last, start):
    __c_put(first, range(start, start + distance(first, last)))


#: function generate (any, pointer|object)
def cpp_generate(first, last, make):
    __c_put(first, [make() for _ in range(distance(first, last))])


#: function copy (any, pointer|object)
def cpp_copy(first, last, out):
    return __c_put(out, __c_read(first, last))


#: function copy_n (any, int)
def cpp_copy_n(first, count, out):
    return __c_put(out, __c_read(first, __c_advanced(first, count)))


#: function copy_backward move_backward (any, pointer|object)
def cpp_copy_backward(first, last, end):
    start = __c_advanced(end, -distance(first, last))
    __c_put(start, __c_read(first, last))
    return start


#: function copy_if (any, pointer|object)
def cpp_copy_if(first, last, out, test):
    return __c_put(out, [item for item in __c_read(first, last) if test(item)])


#: function remove_copy (any, pointer|object)
def cpp_remove_copy(first, last, out, value):
    return cpp_copy_if(first, last, out, lambda item: item != value)


#: function remove_copy_if (any, pointer|object)
def cpp_remove_copy_if(first, last, out, test):
    return cpp_copy_if(first, last, out, lambda item: not test(item))


#: function remove (any, pointer|object)
def cpp_remove(first, last, value):
    return cpp_remove_copy(first, last, first, value)


#: function remove_if (any, pointer|object)
def cpp_remove_if(first, last, test):
    return cpp_remove_copy_if(first, last, first, test)


#: function erase (list|text)
def cpp_erase(container, value):
    return cpp_erase_if(container, lambda item: item == value)


#: function erase_if (list|text|set|dict)
def cpp_erase_if(container, test):
    items = __c_read(container.begin(), container.end())
    kept = [item for item in items if not test(item)]
    container.clear()
    __c_put(Inserter(container), kept)
    return len(items) - len(kept)


#: function replace (any, pointer|object)
def cpp_replace(first, last, old, new):
    cpp_replace_if(first, last, lambda item: item == old, new)


#: function replace_if (any, pointer|object)
def cpp_replace_if(first, last, test, new):
    __c_put(first, [new if test(item) else item for item in __c_read(first, last)])


#: function unique (any, pointer|object)
def cpp_unique(first, last, same=lambda a, b: a == b):
    kept = []
    for item in __c_read(first, last):
        if not kept or not same(kept[-1], item):
            kept.append(item)
    return __c_put(first, kept)


#: function stable_partition partition (any, pointer|object)
def cpp_stable_partition(first, last, test):
    passed, failed = [], []
    for item in __c_read(first, last):
        (passed if test(item) else failed).append(item)
    __c_put(first, passed + failed)
    return __c_advanced(first, len(passed))


#: function transform (any, pointer|object)
def cpp_transform(first, last, out, change, combine=None):
    items = __c_read(first, last)
    if combine is None:
        return __c_put(out, [change(item) for item in items])
    others = __c_read(out, __c_advanced(out, len(items)))
    return __c_put(change, [combine(a, b) for a, b in zip(items, others)])


#: function for_each (any, pointer|object)
def cpp_for_each(first, last, action):
    for i in range(distance(first, last)):
        __c_visit(action, __c_pointer(__c_advanced(first, i)))


#: function count (any, pointer|object)
def cpp_count(first, last, value):
    return __c_read(first, last).count(value)


#: function count_if (any, pointer|object)
def cpp_count_if(first, last, test):
    return len([item for item in __c_read(first, last) if test(item)])


#: function find (any, pointer|object)
def cpp_find(first, last, value):
    items = __c_read(first, last)
    return __c_advanced(first, items.index(value)) if value in items else last


#: function find_if (any, pointer|object)
def cpp_find_if(first, last, test):
    for i, item in enumerate(__c_read(first, last)):
        if test(item):
            return __c_advanced(first, i)
    return last


#: function find_if_not (any, pointer|object)
def cpp_find_if_not(first, last, test):
    return cpp_find_if(first, last, lambda item: not test(item))


#: function adjacent_find (any, pointer|object)
def cpp_adjacent_find(first, last, same=lambda a, b: a == b):
    items = __c_read(first, last)
    for i in range(1, len(items)):
        if same(items[i - 1], items[i]):
            return __c_advanced(first, i - 1)
    return last


#: function any_of (any, pointer|object)
def cpp_any_of(first, last, test):
    return any(test(item) for item in __c_read(first, last))


#: function all_of (any, pointer|object)
def cpp_all_of(first, last, test):
    return all(test(item) for item in __c_read(first, last))


#: function none_of (any, pointer|object)
def cpp_none_of(first, last, test):
    return not cpp_any_of(first, last, test)


#: function equal (any, pointer|object)
def cpp_equal(first, last, other, other_last=None):
    if other_last is None:
        other_last = __c_advanced(other, distance(first, last))
    return __c_read(first, last) == __c_read(other, other_last)


#: function min_element (any, pointer|object)
def cpp_min_element(first, last, less=cpp_less_than):
    return cpp_best_position(first, last, less)


#: function max_element (any, pointer|object)
def cpp_max_element(first, last, less=cpp_less_than):
    return cpp_best_position(first, last, lambda a, b: less(b, a))


#: function min (any, any, function|object)
def cpp_min(a, b, less):
    return b if less(b, a) else a


#: function max (any, any, function|object)
def cpp_max(a, b, less):
    return b if less(a, b) else a


#: function minmax (any)
def cpp_minmax(a, b):
    return (b, a) if b < a else (a, b)


#: function lower_bound (any, pointer|object)
def cpp_lower_bound(first, last, value, less=cpp_less_than):
    return cpp_partition_point(first, last, lambda item: less(item, value))


#: function upper_bound (any, pointer|object)
def cpp_upper_bound(first, last, value, less=cpp_less_than):
    return cpp_partition_point(first, last, lambda item: not less(value, item))


#: function binary_search (any, pointer|object)
def cpp_binary_search(first, last, value, less=cpp_less_than):
    return distance(cpp_lower_bound(first, last, value, less), cpp_upper_bound(first, last, value, less)) > 0


#: function next_permutation (any, pointer|object)
def cpp_next_permutation(first, last, less=cpp_less_than):
    return cpp_permuted(first, last, less)


#: function prev_permutation (any, pointer|object)
def cpp_prev_permutation(first, last, less=cpp_less_than):
    return cpp_permuted(first, last, lambda a, b: less(b, a))


#: function merge (any, pointer|object)
def cpp_merge(first, last, other, other_last, out, less=cpp_less_than):
    return __c_put(out, cpp_merge_sorted(__c_read(first, last), __c_read(other, other_last), less))


def cpp_split_by(items, others):
    shared, own = [], []
    for item in items:
        if item in others:
            others.remove(item)
            shared.append(item)
        else:
            own.append(item)
    return shared, own


#: function set_intersection (any, pointer|object)
def cpp_set_intersection(first, last, other, other_last, out):
    return __c_put(out, cpp_split_by(__c_read(first, last), __c_read(other, other_last))[0])


#: function set_difference (any, pointer|object)
def cpp_set_difference(first, last, other, other_last, out):
    return __c_put(out, cpp_split_by(__c_read(first, last), __c_read(other, other_last))[1])


#: function set_union (any, pointer|object)
def cpp_set_union(first, last, other, other_last, out):
    extra = cpp_split_by(__c_read(other, other_last), __c_read(first, last))[1]
    return __c_put(out, sorted(__c_read(first, last) + extra))


#: function accumulate reduce (any, pointer|object)
def cpp_accumulate(first, last, total=0, add=None):
    is_whole = isinstance(total, int)
    for item in __c_read(first, last):
        total = total + item if add is None else add(total, item)
        if is_whole:
            total = int(total)
    return total


#: function partial_sum (any, pointer|object)
def cpp_partial_sum(first, last, out):
    sums = __c_read(first, last)
    for i in range(1, len(sums)):
        sums[i] += sums[i - 1]
    return __c_put(out, sums)


#: function shuffle random_shuffle (any, pointer|object)
def cpp_shuffle(first, last, engine=None):
    items = __c_read(first, last)
    random.shuffle(items)
    __c_put(first, items)


#: function qsort
def cpp_qsort(first, count, size, compare):
    places = [__c_advanced(first, i) for i in range(count)]
    __c_put(first, [place[0] for place in cpp_sorted(places, lambda a, b: compare(a, b) < 0)])
