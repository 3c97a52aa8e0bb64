from array import array


class TooBig(Exception):
    def __init__(self, size, limit):
        self.size = size


try:
    raise TooBig(3, 2)
except TooBig as error:
    print(error, error.args, error.size)
numbers = array("i", [1, 2])
numbers.append(3)
print(numbers, numbers[1:], sum(numbers))
