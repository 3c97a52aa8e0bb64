import math
from math import sqrt, inf, floor as down
print(int("12"), int(" -3 "), int("+4"), int(3.9), int(-3.9), int(True), int("101", 2), int("ff", 16), int("1_0"), int(), int("0x1f", 16))
print(float("1.5"), float(2), float("-inf"), float(" 1e3"), bool(0), bool("0"), bool([]), bool(), str(), float())
print(abs(-2), abs(-2.5), abs(True), round(2.5), round(3.5), round(-0.5), round(2.675, 2), round(1234, -2), round(5), round(2.0, 1), round(1250, -2))
print(divmod(7, 2), divmod(-7, 2), divmod(7.5, 2), pow(2, 5), pow(2, 100, 7), pow(2, -1), (5).bit_length(), (2.0).is_integer(), (7).bit_count())
print(sqrt(16), down(-1.5), math.ceil(1.2), math.trunc(-1.7), math.fabs(-2), math.pow(2, 3), math.isqrt(17), -inf < 0)
print(math.gcd(12, 18), math.gcd(0, -5), math.lcm(4, 6), math.factorial(10), math.comb(5, 2), math.perm(5, 2), math.prod([2, 3]), math.gcd(8, 12, 6))
print(round(math.pi, 5), round(math.e, 5), math.hypot(3, 4), math.log2(8), math.log10(1000), round(math.log(8, 2), 9), math.exp(0), math.log(1))
print(round(math.sin(math.pi / 2), 9), round(math.degrees(math.atan2(1, 1))), math.isclose(0.1 + 0.2, 0.3), math.isinf(inf), math.copysign(1, -2), math.dist((0, 0), (3, 4)))
for value in [1, 1.5, "a", True, None, [1], (1,), {1: 2}, {1}]:
    print(isinstance(value, int), isinstance(value, (str, float)), isinstance(value, list), isinstance(value, tuple), type(value) == int, type(value) is dict, isinstance(value, set), type(value).__name__)
print(type(1) == type(2), type(1) == type(""), callable(len), callable(1))
for bad in ["a", "", "1.5", "1 2"]:
    try:
        int(bad)
    except ValueError:
        print("not a number")
