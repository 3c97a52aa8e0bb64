local board, total = {}, 0
for x = 0, 11 do
  board[x + 1] = {}
  for y = 0, 11 do board[x + 1][y + 1] = (x * 7 + y * y) % 6 end
end
for again = 0, 11999 do
  local copy = {}
  for x = 1, #board do
    local column, from = {}, board[x]
    for y = 1, #from do column[y] = from[y] end
    copy[x] = column
  end
  for x = 1, #copy do
    local balls, column = {}, copy[x]
    for y = 1, #column do
      if column[y] ~= again % 6 then balls[#balls + 1] = column[y] end
    end
    for y = #balls + 1, 12 do balls[y] = 0 end
    copy[x] = balls
  end
  for x = 1, #copy do
    local column, best = copy[x], 0
    for y = 1, #column do if column[y] > best then best = column[y] end end
    total = total + best
  end
  local column = copy[again % 12 + 1]
  for y = 1, #column do total = total + column[y] end
end
print(total)
