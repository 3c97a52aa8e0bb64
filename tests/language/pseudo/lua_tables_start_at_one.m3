-- given input: 4 5
local a, b = io.read("*n", "*n")
local t = {a}
table.insert(t, b)
table.insert(t, 1, 3)
print(#t, t[1], table.remove(t), t[3] == nil) -- expect: 3 3 5 true
for i, v in ipairs(t) do print(i .. ":" .. v) end -- expect: 1:3
-- expect: 2:4
