a = b = 0
if true then a = 1; b = 1
else a = 2; b = 2
print(a, b)    # expect: 1 1
