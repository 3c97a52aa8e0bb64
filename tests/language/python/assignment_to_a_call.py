len([]) = 1  # expect error: cannot be assigned to
# given flags: --dialect python
