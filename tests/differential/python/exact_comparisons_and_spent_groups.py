from collections import deque
from itertools import groupby

print(10**18 + 1 == 1e18, 10**18 == 1e18, 2**53 + 1 > 2.0**53, 2.0**53 < 2**53 + 1)
print([list(group) for _, group in groupby("aab")], [list(group) for _, group in list(groupby("aab"))])
queue = deque([1, 2, 3])
try:
    for item in queue:
        queue.append(queue.popleft())
except RuntimeError as error:
    print(error, queue)


class Probe:
    def __lt__(self, other):
        return True

    def __getitem__(self, index):
        return index


print(Probe() > Probe(), Probe()[1:2], ["\xa0"])
for value in (item for item in []), [], {1}, 5, len:
    print([name for name in ("__len__", "__iter__", "__getitem__", "__next__", "__call__") if hasattr(value, name)])
