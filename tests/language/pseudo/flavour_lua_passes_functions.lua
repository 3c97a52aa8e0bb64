--[[ a comment
     of two lines ]]
local function each(f) for i = 1, 3 do f(i) end end
local total, unused = 0
each(function(i)
  if i ~= 2 then total += i end
end)
for name in pairs({only = 1}) do print(name, total, unused) end -- expect: only 4 null
