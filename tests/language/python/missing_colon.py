if 1 > 0
    print(1)  # expect error: must end in `:`
# given flags: --dialect python
