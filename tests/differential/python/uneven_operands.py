# Operations whose cost must follow the smaller operand, or the part that is used.
from collections import deque

many = set(range(100))
print(sorted(many & {3, 500, 7}), sorted({3, 500} & many), sorted({3, 500} - many), many.isdisjoint({500}))

table = {str(i): i for i in range(50)}
while len(table.keys()) > 3:
    del table[next(iter(table))]
print(next(iter(table.values())), next(iter(table.items())), next(reversed(table)), list(reversed(table)))
table["new"] = 1
print(list(table), list(iter(table.keys())), len(table.values()))

queue = deque(range(200))
for i in range(100):
    queue.insert(50 + i, -i)
    del queue[49 + i]
    queue.rotate(i % 3 - 1)
queue.extendleft([1, 2])
print(len(queue), list(queue)[:4], list(queue)[95:100], queue.pop(), queue.popleft(), sum(queue))
print([5, 6, 5].index(5, 1), range(20, 0, -3).index(11))
