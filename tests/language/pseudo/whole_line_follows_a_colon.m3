if false: print("a"); print("b")
print("c")    # expect: c
