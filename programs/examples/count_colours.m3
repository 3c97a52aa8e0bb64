# How many balls of each colour are on the field?

create(counts, 6, array)
for x in 0..size_x - 1:
    for y in 0..size_y - 1:
        counts[get(x, y)] += 1

for colour in 1..5:
    print(f"colour {colour}: {counts[colour]}")
