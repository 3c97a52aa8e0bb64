local text = string.rep("the quick brown fox jumps over the lazy dog ", 50)
local counts, total = {}, 0
for again = 1, 400 do
  local kept = {}
  for i = 1, #text do
    local letter = text:sub(i, i)
    counts[letter] = (counts[letter] or 0) + 1
    if letter ~= " " then kept[#kept + 1] = letter end
  end
  local joined = table.concat(kept)
  for i = 2, #joined do
    if joined:byte(i) > joined:byte(i - 1) then total = total + joined:byte(i) end
  end
end
print(total + counts["o"])
