local function advance(a, b) return b, (a + b) % 1000003 end
local function bounds(a, b)
  if a < b then return a, b end
  return b, a
end
local best, a, b = {low = 0, high = 0, rounds = 0}, 0, 1
for i = 1, 2000000 do
  a, b = advance(a, b)
  local low, high = bounds(a, b)
  if high - low > best.high - best.low then best.low, best.high = low, high end
  best.rounds = best.rounds + 1
end
print(best.low + best.high + best.rounds)
