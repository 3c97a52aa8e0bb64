with open("input.txt") as file:  # expect error: `open` is not supported
    print(file.read())
