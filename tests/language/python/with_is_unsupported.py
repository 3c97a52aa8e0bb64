with open("input.txt") as file:  # expect error: the `with` statement is not supported
    print(file.read())
