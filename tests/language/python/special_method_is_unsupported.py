class Cell:
    def __getattr__(self, name):  # expect error: `__getattr__` is not supported
        return 0
