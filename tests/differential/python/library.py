import bisect, copy, heapq, itertools as it, operator, string, sys
from collections import Counter, OrderedDict, defaultdict, deque
from functools import cache, cmp_to_key, lru_cache, partial, reduce
from itertools import *

grid = [[1], [2]]
shallow, deep = copy.copy(grid), copy.deepcopy(grid)
grid[0][0] = 9
row = [0]
twins = copy.deepcopy([row, row, {"a": (row,)}])
twins[0][0] = 1
print(shallow, deep, twins, row)

queue = deque([1, 2])
queue.append(3); queue.appendleft(0); queue.extend([4]); queue.extendleft([-1, -2]); queue.rotate(2)
print(queue.popleft(), queue.pop(), list(queue), len(queue), queue[0], 1 in queue, bool(deque()))
recent = deque(range(5), maxlen=3)
recent.append(9)
print(list(recent))
groups = defaultdict(list)
groups["a"].append(1)
counts = defaultdict(int)
counts[1] += 2
nested = defaultdict(lambda: defaultdict(set))
nested[1][2].add(3)
print(dict(groups), dict(counts), counts[5], len(counts), counts.get(7), nested[1][2], 8 in counts)
letters = Counter("abracadabra")
letters["z"] += 1; letters.update("bb")
print(letters["a"], letters["q"], "q" in letters, letters.most_common(2), letters.total(), sorted(Counter("aab").elements()), dict(Counter({"a": 2})))
ordered = OrderedDict(a=1, b=2, c=3)
ordered.move_to_end("a")
print(list(ordered), ordered.popitem(last=False))

print(list(product("ab", range(2))), list(it.product([0, 1], repeat=2)), list(product()), list(product([], [1])))
print(list(permutations([1, 2, 3])), list(permutations("abc", 2)), list(combinations(range(4), 2)), list(combinations_with_replacement("ab", 2)))
print(list(chain([1], "a")), list(chain.from_iterable([[1], [2]])), list(accumulate([1, 2, 3])), list(accumulate([1, 3, 2], max)), list(accumulate([1], initial=5)))
print([(key, len(list(run))) for key, run in groupby([1, 1, 2, 1])], [(key, list(run)) for key, run in groupby(range(5), key=lambda n: n // 2)])
print(list(islice(count(5), 2)), list(islice(cycle("ab"), 1, 6, 2)), list(repeat(0, 2)), list(zip_longest("ab", "c", fillvalue="-")), list(pairwise("abc")))
print(list(takewhile(lambda n: n < 2, [1, 2, 1])), list(dropwhile(lambda n: n < 2, [1, 2, 1])), list(starmap(pow, [(2, 3)])), list(compress("abc", [1, 0, 1])), list(filterfalse(None, [0, 1])))

@lru_cache(maxsize=None)
def fibonacci(n): return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
@cache
def paths(x, y): return 1 if x == 0 or y == 0 else paths(x - 1, y) + paths(x, y - 1)
@lru_cache
def loud(n):
    print("working")
    return n
loud(1); loud(1); loud.cache_clear(); loud(1)
print(fibonacci(80), paths(16, 16), reduce(operator.mul, [1, 2, 3]), reduce(lambda a, b: a + b, [], 7), partial(pow, 2)(5))
print(sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)), sorted([(1, "b"), (2, "a")], key=operator.itemgetter(1)), operator.itemgetter(0, 2)("abc"))

heap = [5, 1, 4, 7, 3, 3]
heapq.heapify(heap); heapq.heappush(heap, 2)
print(heap, heapq.heappop(heap), heapq.heappushpop(heap, 0), heapq.heapreplace(heap, 9), heapq.nlargest(2, heap), heapq.nsmallest(1, heap, key=lambda n: -n))
line = [1, 2, 2, 4]
bisect.insort(line, 3)
print(line, bisect.bisect_left(line, 2), bisect.bisect_right(line, 2), bisect.bisect(line, 9))
sys.setrecursionlimit(10000)
sys.stdout.write(string.digits + string.ascii_lowercase[:3] + "\n")
print(sys.maxsize)
print("unseen", file=sys.stderr)
sys.exit()
print("unreachable")
