print(7 / 2, 7 // 2, -7 // 2, 7 // -2, -7 % 2, 7 % -2, 7.5 // 2, -7.5 % 2, 6 / 3)
print(2 ** 10, 2 ** -1, -2 ** 2, (-2) ** 2, 2 ** 3 ** 2, 4 ** 0.5)
print(1 + 2 * 3 - 4, 10 - 3 - 2, 100 // 7 // 2, -3 - -3, +4, ~5)
print(6 & 3, 6 | 3, 6 ^ 3, 1 << 4, 256 >> 2, 1 | 2 ^ 3 & 4, 1 + 1 << 2, -9 >> 1)
print(1 < 2 < 3, 1 < 3 < 2, 1 == 1 == 1, (1 == 1) == 1, 3 > 2 == 2 != 1, 1 & 1 == 1)
print(not 1 == 2, not 0 and 5, not (0 and 5), 0 or "" or [], 1 and "a", None or 3, 0 and 1 or 2)
print(1 in [1], 2 not in [1], "ab" in "cab", None is None, [] is not None, not 1 in [2])
print("a" if 0 else "b" if 0 else "c", (1 if [] else 2) + 1)
print(True + True, True * 5, -True, True & False, True | False, True ^ True, 1 == 1.0, True == 1)
print([1] + [2], (1,) + (2,), "a" + "b", [0] * 3, 3 * "ab", (1, 2) * 2, [1] * -1)
print([1, 2] < [1, 3], (2,) > (1, 9), "abc" < "abd", [1] == (1,), "1" == 1, [] < [0])
print(0x1F, 0b101, 0o17, 1_000, 1e3, .5, 5., 1e-5, 1e16, 0.1 + 0.2, 1 / 3)
x = 17
x += 3; x -= 1; x *= 2; x //= 3; x %= 7; x **= 2; x <<= 2; x >>= 1; x |= 1; x &= 63; x ^= 2; x /= 2
print(x)
a = b = [1]
a += [2]
a = a + [3]
print(a, b)
t = u = (1,)
t += (2,)
print(t, u)
if (n := len(a)) > 2:
    print(n)
