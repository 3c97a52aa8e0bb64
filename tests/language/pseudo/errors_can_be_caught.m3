try:
    print([1][5])
catch:
    print("caught")    # expect: caught
