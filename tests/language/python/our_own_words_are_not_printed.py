try:
    max([])
except ValueError as error:
    print(error)  # expect error: printing the message of this caught error is not supported
