# The methods of JavaScript's arrays, collections and functions that call back into the program.
#
# A callback gets the item, its index and the array. A loop that runs over `range(len(items))`
# does not visit what the callback appends, as in JavaScript.


# Gives the callback its `this` and no more arguments than it takes, and answers for it at a hole.
def js_adapter(items, action, this, at_hole):
    count = __arguments_taken(action)
    action = __bound(action, this)

    def adapted(item, index, whole):
        if __is_hole(items, item):
            return at_hole
        if count == 1:
            return action(item)
        return action(item, index) if count == 2 else action(item, index, whole)

    return adapted


#: method forEach (list|tuple)
def js_for_each(items, action, this=None):
    if __needs_adapter(items, action, this):
        action = js_adapter(items, action, this, None)
    for index in range(len(items)):
        if index < len(items):
            action(items[index], index, items)
    return undefined


#: method forEach (set)
def js_set_for_each(items, action, this=None):
    action = js_adapter(items, action, this, None)
    for item in items:
        action(item, item, items)
    return undefined


#: method forEach (dict)
def js_map_for_each(items, action, this=None):
    action = js_adapter(items, action, this, None)
    for key, value in __entries(items):
        action(value, key, items)
    return undefined


#: method map (list|tuple)
def js_map(items, action, this=None):
    result = __copy(items)
    if __needs_adapter(items, action, this):
        action = js_adapter(items, action, this, undefined)
    for index in range(len(items)):
        if index < len(items):
            result[index] = action(items[index], index, items)
    return result


#: function Array.from
def js_array_from(source, action):
    items = __array_from(source)
    return items if __is_undefined(action) else js_map(items, action)


#: function Int8Array.from Int16Array.from Int32Array.from Uint8Array.from Uint16Array.from Uint32Array.from
#: function Float32Array.from Float64Array.from
def js_typed_array_from(source, action=undefined):
    return js_array_from(source, action)


#: method flatMap (list|tuple)
def js_flat_map(items, action, this=None):
    return __flat(js_map(items, action, this))


#: method filter (list|tuple)
def js_filter(items, test, this=None):
    if __needs_adapter(items, test, this):
        test = js_adapter(items, test, this, False)
    result = []
    for index in range(len(items)):
        if index < len(items):
            item = items[index]
            passed = test(item, index, items)
            if passed is True or (passed is not False and Boolean(passed)):
                result.append(item)
    return result


#: method findIndex (list|tuple)
def js_find_index(items, test, this=None):
    if __needs_adapter(items, test, this):
        test = js_adapter(items, test, this, False)
    for index in range(len(items)):
        if index < len(items):
            passed = test(items[index], index, items)
            if passed is not False and Boolean(passed):
                return index
    return -1


#: method findLastIndex (list|tuple)
def js_find_last_index(items, test, this=None):
    test = js_adapter(items, test, this, False)
    for index in range(len(items) - 1, -1, -1):
        if index < len(items) and Boolean(test(items[index], index, items)):
            return index
    return -1


#: method find (list|tuple)
def js_find(items, test, this=None):
    index = js_find_index(items, test, this)
    return items[index] if 0 <= index < len(items) else undefined


#: method findLast (list|tuple)
def js_find_last(items, test, this=None):
    index = js_find_last_index(items, test, this)
    return items[index] if 0 <= index < len(items) else undefined


#: method some (list|tuple)
def js_some(items, test, this=None):
    return js_find_index(items, test, this) >= 0


#: method every (list|tuple)
def js_every(items, test, this=None):
    if __needs_adapter(items, test, this):
        test = js_adapter(items, test, this, True)
    for index in range(len(items)):
        if index < len(items):
            passed = test(items[index], index, items)
            if passed is not True and not Boolean(passed):
                return False
    return True


# Folds the items at `indices` into `start`, a list of the first value or an empty one.
def js_fold(items, combine, indices, start):
    count = __arguments_taken(combine)
    for index in indices:
        if index < len(items) and not __is_hole(items, items[index]):
            if not start:
                start.append(items[index])
            elif count <= 2:
                start[0] = combine(start[0], items[index])
            else:
                start[0] = combine(*[start[0], items[index], index, items][:count])
    return start[0] if start else __nothing_to_reduce()


#: method reduce (list|tuple)
def js_reduce(items, combine):
    if len(items) == 0 or __needs_adapter(items, combine, None):
        return js_fold(items, combine, range(len(items)), [])
    result = items[0]
    for index in range(1, len(items)):
        if index < len(items):
            result = combine(result, items[index], index, items)
    return result


#: method reduce (list|tuple)
def js_reduce_from(items, combine, result):
    if __needs_adapter(items, combine, None):
        return js_fold(items, combine, range(len(items)), [result])
    for index in range(len(items)):
        if index < len(items):
            result = combine(result, items[index], index, items)
    return result


#: method reduceRight (list|tuple)
def js_reduce_right(items, combine, *start):
    return js_fold(items, combine, range(len(items) - 1, -1, -1), list(start[:1]))


#: method sort (list|tuple, function)
def js_sort(items, compare):
    return __refill(items, js_sorted(__defined(items), compare))


#: method toSorted (list|tuple)
def js_to_sorted(items, compare=None):
    return __sort_as_text(__copy(items)) if compare is None else js_sort(__copy(items), compare)


# A short array is compared in the order that V8 uses, so that a careless comparison such as
# `(a, b) => a > b` gives what it gives in Node: a first run, then binary insertion.
def js_sorted(items, compare):
    count = len(items)
    if count < 2:
        return items
    if count >= 64:
        return js_merged(js_sorted(items[: count // 2], compare), js_sorted(items[count // 2 :], compare), compare)

    falls = __is_negative(compare(items[1], items[0]))
    run = 2
    while run < count and __is_negative(compare(items[run], items[run - 1])) is falls:
        run += 1
    if falls:
        __reverse_start(items, run)
    for index in range(run, count):
        item = items[index]
        low = 0
        high = index
        while low < high:
            middle = (low + high) // 2
            if __is_negative(compare(item, items[middle])):
                high = middle
            else:
                low = middle + 1
        __move_back(items, index, low)
    return items


def js_merged(left, right, compare):
    result = []
    taken = 0
    for item in right:
        while taken < len(left) and not __is_negative(compare(item, left[taken])):
            result.append(left[taken])
            taken += 1
        result.append(item)
    return result + left[taken:]


#: method toReversed (list|tuple)
def js_to_reversed(items):
    return items[::-1]


#: method with (list)
def js_with(items, index, item):
    result = __copy(items)
    result[index] = item
    return result


#: method next (generator)
def js_next(generator):
    for item in generator:
        return __object("value", item, "done", False)
    return __object("value", undefined, "done", True)


# What `keys`, `values` and `entries` give is an array.
#: method next (list)
def js_next_of_array(items):
    if not items:
        return __object("value", undefined, "done", True)
    return __object("value", items.pop(0), "done", False)


#: function __iterator
def js_iterator(items):
    for item in items:
        yield item


#: method call (function)
def js_call(callee, this=None, *values):
    return __bound(callee, this)(*values)


#: method apply (function)
def js_apply(callee, this=None, values=None):
    return __bound(callee, this)(*([] if values is None else __array_from(values)))


#: method bind (function)
def js_bind(callee, this=None, *first):
    bound = __bound(callee, this)
    return (lambda *rest: bound(*first, *rest)) if first else bound


# For `const { floor, max } = Math`. A call such as `Math.floor(x)` does not come here.
#: constant Math
def js_math():
    math = __object("abs", Math.abs, "min", Math.min, "max", Math.max, "sign", Math.sign, "random", Math.random)
    Object.assign(math, __object("floor", Math.floor, "ceil", Math.ceil, "round", Math.round, "trunc", Math.trunc))
    Object.assign(math, __object("sqrt", Math.sqrt, "pow", Math.pow, "hypot", Math.hypot, "exp", Math.exp))
    Object.assign(math, __object("log", Math.log, "log2", Math.log2, "log10", Math.log10, "E", Math.E))
    return Object.assign(math, __object("sin", Math.sin, "cos", Math.cos, "atan2", Math.atan2, "PI", Math.PI))


#: method toSpliced (list)
def js_to_spliced(items, *change):
    result = __copy(items)
    result.splice(*change)
    return result
