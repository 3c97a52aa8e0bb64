# alias покуда = while
# alias is under = <
n = 0
покуда n is under 3: n += 1
print(n, "покуда")    # expect: 3 покуда
