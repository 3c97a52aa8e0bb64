a = b = 2
same := a = b
if a = b = 2: print(same)    # expect: true
c ← a <> b
d <- a<-1
print(c, d)    # expect: false false
