def make(size):
    class Box:  # expect error: making the class `Box` a second time is not supported
        limit = size

    return Box


print(make(1).limit)  # expect: 1
make(2)
