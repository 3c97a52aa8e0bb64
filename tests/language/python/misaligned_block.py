if 1:
        print(1)
    print(2)  # expect error: matches no block
# given flags: --dialect python
