print([i for i in [0, 3)], 2 in [1; 3])    # expect: [0, 1, 2] true
