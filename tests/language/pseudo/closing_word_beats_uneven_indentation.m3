total = 0
for i from 1 to 3 do
    total += i
total += 10
end
if total > 0 then
    print(total)    # expect: 36
end
