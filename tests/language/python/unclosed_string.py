print("one)  # expect error: no closing quote
# given flags: --dialect python
