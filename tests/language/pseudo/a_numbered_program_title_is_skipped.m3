program 3
k := 4
print(k) # expect: 4
