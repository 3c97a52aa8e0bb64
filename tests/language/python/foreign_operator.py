if 1 && 2:  # expect error: write `and`
    pass
# given flags: --dialect python
