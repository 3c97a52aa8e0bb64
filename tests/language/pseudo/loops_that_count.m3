seen = []
for i from 1 to 5 step 2: seen.add(i)
for i = 3 downto 2: seen.add(i)
for i in 7..<9: seen.add(i)
for i = 0, 4, 4 do seen.add(i) end
для i от 2 до 1 шаг -1: seen.add(i)
for (i = 0, j = 9; i < 1; i++, j--) seen.add(j)
n = 0
for i from 1 to n: seen.add("never")
print(seen)    # expect: [1, 3, 5, 3, 2, 7, 8, 0, 4, 2, 1, 9]
