for i = 1 to 3
if i mod 2 = 1 then
print(i)
endif
next i
print("after")
# expect: 1
# expect: 3
# expect: after
