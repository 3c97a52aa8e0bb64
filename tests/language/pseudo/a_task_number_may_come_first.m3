1)
print(2) # expect: 2
