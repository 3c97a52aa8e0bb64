print((1 + 2)  # expect error: is never closed
print(3)
# given flags: --dialect python
