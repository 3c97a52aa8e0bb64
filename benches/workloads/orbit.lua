local function escape(cx, cy)
  local x, y = 0.0, 0.0
  for step = 0, 99 do
    x, y = x * x - y * y + cx, 2.0 * x * y + cy
    if x * x + y * y > 4.0 then return step end
  end
  return 100
end
local total = 0
for i = 0, 399 do
  for j = 0, 399 do total = total + math.floor(math.sqrt(escape(i / 160 - 2.0, j / 200 - 1.0))) end
end
print(total)
