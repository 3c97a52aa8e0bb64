from collections import OrderedDict

for size in [1, 2, 9, 400]:
    entries = OrderedDict((key, key * key) for key in range(size))
    trace = 0
    for turn in range(3 * size + 20):
        key = turn * 7919 % size
        entries.setdefault(key, turn)
        entries.move_to_end(key, last=turn % 3 == 0)
        trace = (trace * 31 + next(iter(entries)) + 2 * next(reversed(entries))) % 1000003
        if turn % 7 == 0:
            trace += entries.popitem(last=turn % 2 == 0)[1]
    view = entries.items()
    print(trace, len(entries), list(entries)[:6], (0, 0) in view, [0, 0] in view, (-1, 0) in entries.items())
