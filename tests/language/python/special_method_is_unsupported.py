class Cell:
    def __del__(self):  # expect error: `__del__` is not supported
        pass
