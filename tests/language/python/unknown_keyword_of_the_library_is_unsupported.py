print("a".split(limit=1))  # expect error: named arguments are not supported
