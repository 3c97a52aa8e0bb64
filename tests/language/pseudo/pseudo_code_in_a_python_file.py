for i from 1 to 1:    # expect warning: read as pseudo-code
    print(i)          # expect: 1
