print(filter(n => n > 1, [1, 2]), map(n => n * 2, [1, 2])[1])    # expect: [2] 4
