procedure show(n)
    if n = 1 then exit
    print(n)
show(1)
show(2) # expect: 2
exit
print(3)
