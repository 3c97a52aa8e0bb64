import math

big = 10**30
print(big + 1 - big, (big + 7) % 10, -big // 7, -big % 7, divmod(big, -13), big / 3, 3 / big)
print(2**63, -(2**63) - 1, 2**64 - 2**64, (1 << 100) >> 98, ~big, big & -big, big | 5, big ^ big)
print(123456789012345678901234567890 * 0xFFFFFFFFFFFFFFFFFF, abs(-big), max(big, 5), min(-big, 2.5))
print(big == 1e30, big < 1e30, 2**70 == 2.0**70, big > 5, big < float("inf"), bool(big))
print(math.factorial(30), math.comb(100, 50), math.isqrt(big + 1), math.gcd(big, 6**40), math.lcm(big, 21))
print(int("9" * 25) + 1, int("ff" * 10, 16), int(1e22), round(big + 500, -3), float(big), math.log10(big))
print(f"{big:,} {-big:>35} {2**70:x}", "%d" % big, bin(2**65), len(str(7**100)), (2**80).bit_length())
print(pow(3, big, 10**20 + 39), pow(3, -1, 7), sum([2**62] * 8), isinstance(big, int), big.bit_count())
print({big: 1}[10**15 * 10**15], sorted([big, -big, 3]), len(range(10**12)), range(10**12)[-1])
for i in range(big):
    if i == 2:
        break
print(i)
