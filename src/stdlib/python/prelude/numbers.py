# The rest of `math` and `random`.


#: function math.factorial
def py_factorial(n):
    # The root has the right error for a negative number.
    math.isqrt(n)
    return py_math_product(range(2, n + 1))


#: function math.prod
def py_math_product(items, start=1):
    for item in items:
        start = start * item
    return start


#: function math.perm
def py_count_permutations(n, k=None):
    return py_factorial(n) if k is None else 0 if k > n else py_math_product(range(n - k + 1, n + 1))


#: function math.comb
def py_count_combinations(n, k):
    count = 1 if k <= n else 0
    for i in range(1, min(k, n - k) + 1):
        shared = math.gcd(count, i)
        count = count // shared * ((n - i + 1) // (i // shared))
    return count


#: function math.fsum
def py_real_sum(items):
    total = lost = 0.0
    for item in items:
        new = total + item
        lost += (total - new) + item if abs(total) >= abs(item) else (item - new) + total
        total = new
    return total + lost


#: function math.dist
def py_distance(p, q):
    return math.sqrt(sum((a - b) ** 2 for a, b in zip(p, q)))


#: function math.isclose
def py_is_close(a, b, rel_tol=1e-9, abs_tol=0.0):
    return a == b or math.isfinite(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


#: function random.randrange
def py_random_in_range(start, stop, step=1):
    numbers = range(start, stop, step)
    return numbers[random.randrange(len(numbers))]


#: function random.uniform
def py_uniform(a, b):
    return a + (b - a) * random.random()


#: function random.sample
def py_sample(items, k):
    pool = list(items)
    for i in range(k):
        j = random.randint(i, len(pool) - 1)
        pool[i], pool[j] = pool[j], pool[i]
    return pool[:k]


#: function random.choices
def py_random_choices(items, weights=None, k=1):
    bounds = list(py_accumulate([1] * len(items) if weights is None else weights))
    return [items[py_bisect_right(bounds, random.random() * bounds[-1], 0, len(items) - 1)] for _ in range(k)]
