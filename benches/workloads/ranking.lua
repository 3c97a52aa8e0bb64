local function merged(items)
  if #items < 2 then return items end
  local middle = math.floor(#items / 2)
  local left, right = merged(table.move(items, 1, middle, 1, {})), merged(table.move(items, middle + 1, #items, 1, {}))
  local result, i, j = {}, 1, 1
  while i <= #left and j <= #right do
    if left[i] <= right[j] then
      result[#result + 1], i = left[i], i + 1
    else
      result[#result + 1], j = right[j], j + 1
    end
  end
  table.move(left, i, #left, #result + 1, result)
  return table.move(right, j, #right, #result + 1, result)
end

local seed, total = 1, 0
for again = 1, 200 do
  local moves, scores = {}, {}
  for i = 0, 499 do
    seed = (seed * 75 + 74) % 65537
    moves[i + 1] = {seed, i}
  end
  local best = moves[1]
  for i, move in ipairs(moves) do
    if move[1] > best[1] then best = move end
    scores[i] = move[1]
  end
  table.sort(moves, function(a, b) return a[1] < b[1] or (a[1] == b[1] and a[2] < b[2]) end)
  total = total + best[2] + merged(scores)[251] + moves[101][2]
end
print(total)
