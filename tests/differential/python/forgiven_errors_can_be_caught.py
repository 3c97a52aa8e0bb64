try:
    print({[1]: 2})
except TypeError as error:
    print(error)
try:
    print([].size)
except TypeError:
    print("type")
except AttributeError:
    print("attribute")
