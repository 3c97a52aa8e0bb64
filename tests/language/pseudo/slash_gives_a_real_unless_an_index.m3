items = [10, 20, 30]
middle = 3 / 2
int whole = 7 / 2
print(7 / 2, items[middle], whole, -7 div 2, -7 mod 2)    # expect: 3.5 20 3 -4 1
