n = 2
for i from n - 1 to 0: print(i)
# expect: 1
# expect: 0
# expect warning: counting down
