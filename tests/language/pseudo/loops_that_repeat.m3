n = 0
repeat 2 times: n += 1
3 раза: n += 10
repeat (2) { n += 100 }
do { n += 1000 } while (n < 2000)
repeat
    n += 10000
until n > 20000
loop:
    break if n > 0
print(n)    # expect: 22232
