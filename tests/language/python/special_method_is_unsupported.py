class Cell:
    def __bool__(self):  # expect error: `__bool__` is not supported
        return False
