local size, columns, rising, falling, found = 10, {}, {}, {}, 0
local function place(row)
  if row == size then
    found = found + 1
    return
  end
  for column = 1, size do
    if not columns[column] and not rising[row + column] and not falling[row - column] then
      columns[column], rising[row + column], falling[row - column] = true, true, true
      place(row + 1)
      columns[column], rising[row + column], falling[row - column] = false, nil, nil
    end
  end
end
for again = 1, 8 do place(0) end
print(found)
