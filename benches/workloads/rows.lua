local unpack = table.unpack or unpack
local rows, total = {}, 0
for y = 0, 29 do
  rows[y + 1] = {}
  for x = 0, 29 do rows[y + 1][x + 1] = (x * 31 + y * 17) % 23 end
end
for again = 0, 1199 do
  for y = 1, #rows do
    local row, odd = rows[y], {}
    for x = 1, #row do
      if row[x] % 2 == 1 then odd[#odd + 1] = row[x] * 2 end
    end
    total = total + math.max(unpack(odd)) - math.min(unpack(row))
    for x = 1, #odd do total = total + row[x] * odd[x] end
    for x = 1, #row do
      if row[x] == again % 23 then total = total + x + y - 2 end
    end
  end
end
print(total)
