local seed, items = 1, {}
for i = 1, 2500 do
  seed = (seed * 75 + 74) % 65537
  items[i] = seed
end
for last = #items - 1, 1, -1 do
  for i = 1, last do
    if items[i] > items[i + 1] then items[i], items[i + 1] = items[i + 1], items[i] end
  end
end
print(items[1] + items[1251] + items[#items])
