local parts = {"up", "down", "left", "right", "ball", "line", "pop", "fall"}
local counts, seed = {}, 1
for i = 1, 900000 do
  seed = (seed * 75 + 74) % 65537
  local word = parts[seed % 8 + 1] .. parts[math.floor(seed / 8) % 8 + 1]
  counts[word] = (counts[word] or 0) + 1
  if counts[word] and counts[word] % 3 == 0 then counts["thirds"] = (counts["thirds"] or 0) + 1 end
end
local best, size = 0, 0
for _, count in pairs(counts) do
  best = math.max(best, count)
  size = size + 1
end
print(best + size)
