n = 2
print("n=" .. n .. "!") # expect: n=2!
