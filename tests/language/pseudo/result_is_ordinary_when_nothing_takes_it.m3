function report(n):
    if n == 2:
        result = "two"
        print(result)
report(1)
print("done")    # expect: done
