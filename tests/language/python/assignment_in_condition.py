x = 1
if x = 1:  # expect error: to compare, write `==`
    print(x)
# given flags: --dialect python
