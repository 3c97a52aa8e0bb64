# given input: 1 2 up
x = int(input())  # expect error: split it first
