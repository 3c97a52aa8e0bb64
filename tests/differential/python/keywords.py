d = dict([(1, 2)], source=3, entries=4)
d.update({5: 6}, dictionary=7)
d.update(a=1)
print(d, dict(b=2))
for call in (lambda: dict({1: 2}, {3: 4}), lambda: d.update({1: 2}, {3: 4})):
    try:
        call()
    except TypeError:
        print("refused")


def gather(*rest, **others):
    return rest, others


print(gather(1, rest=2, others=3))
