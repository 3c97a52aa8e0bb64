w, h = 2, 3
create(a, w, h, matrix); create(b, (w, h), matrix); create(c, [w][h], matrix)
create(d, 2x3, matrix); create(e, w * h, matrix); create(f, w * h, array)
print(a, a == b == c == d == e)    # expect: [[0, 0, 0], [0, 0, 0]] true
print(f)                           # expect: [0, 0, 0, 0, 0, 0]
