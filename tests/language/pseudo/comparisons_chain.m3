print(1 < 2 < 3, 2 == 2 == 2, 3 > 2 > 2)    # expect: true true false
print(1 > 0 & 2 > 1, 6 & 3)                 # expect: true 2
