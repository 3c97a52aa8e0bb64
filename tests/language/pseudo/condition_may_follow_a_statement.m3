for i in 1..3:
    continue if i == 1
    print(i) unless i == 3    # expect: 2
