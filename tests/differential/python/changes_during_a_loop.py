def attempt(change):
    d = {1: 10, 2: 20, 3: 30}
    try:
        change(d)
        print("done", d)
    except RuntimeError as error:
        print(error, d)


def grow(d):
    for key in d:
        d[key + 10] = 0


def shrink_last(d):
    for key, value in d.items():
        if value == 30:
            del d[key]


def shrink_and_leave(d):
    for key in d.keys():
        del d[key]
        break


def shrink_a_copy(d):
    for key in list(d.keys()):
        del d[key]


def see_new_values(d):
    for key, value in d.items():
        if key < 3:
            d[key + 1] += value
    print([value for value in d.values()])


for change in grow, shrink_last, shrink_and_leave, shrink_a_copy, see_new_values:
    attempt(change)

cells = {1, 2, 3}
try:
    for cell in cells:
        cells.discard(cell)
except RuntimeError as error:
    print(error, len(cells))


class Bag:
    def items(self):
        yield from "ab"


for item in Bag().items():
    print(item)
