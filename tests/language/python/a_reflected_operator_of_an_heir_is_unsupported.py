class Number:
    def __add__(self, other):
        return 1
class Special(Number):
    def __radd__(self, other):  # expect error: `__radd__` in a class that extends another
        return 2
