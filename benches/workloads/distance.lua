local function distance(a, b)
  local above = {}
  for j = 0, #b do above[j + 1] = j end
  for i = 1, #a do
    local row = {i}
    for j = 1, #b do
      local cost = a:byte(i) == b:byte(j) and 0 or 1
      row[j + 1] = math.min(above[j + 1] + 1, row[j] + 1, above[j] + cost)
    end
    above = row
  end
  return above[#above]
end
print(distance(("match three"):rep(110), ("catch a tree"):rep(110)))
