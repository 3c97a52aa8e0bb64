x = 2
print(eval("x + 1"))  # expect error: is not supported
