if 0:
    pass
else if 1:  # expect error: write `elif`
    pass
# given flags: --dialect python
