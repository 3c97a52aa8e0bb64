def numbers():
    try:
        yield 1  # expect error: `yield` inside a `try` with a `finally` is not supported
    finally:
        print("closed")
