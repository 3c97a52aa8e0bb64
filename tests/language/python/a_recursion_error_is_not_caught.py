try:
    pass
except RecursionError:  # expect error: `except RecursionError` is not supported
    pass
