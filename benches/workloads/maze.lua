local size, walls, total = 150, {}, 0
for x = 0, size - 1 do
  walls[x + 1] = {}
  for y = 0, size - 1 do walls[x + 1][y + 1] = (x * 7 + y * 13 + x * y) % 11 == 0 end
end
local steps = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
for start = 1, 12 do
  local distance, queue, head = {[start * size + 1] = 0}, {{start, 1}}, 1
  while head <= #queue do
    local x, y = queue[head][1], queue[head][2]
    head = head + 1
    for _, step in ipairs(steps) do
      local u, v = x + step[1], y + step[2]
      if 0 <= u and u < size and 0 <= v and v < size and not walls[u + 1][v + 1] and not distance[u * size + v] then
        distance[u * size + v] = distance[x * size + y] + 1
        queue[#queue + 1] = {u, v}
      end
    end
  end
  local farthest = 0
  for _, far in pairs(distance) do farthest = math.max(farthest, far) end
  total = total + farthest
end
print(total)
