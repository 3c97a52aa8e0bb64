import math
import statistics
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation, getcontext
from fractions import Fraction

a, b = Fraction(3, -6), Fraction("2/3")
print(a + b, 1 - b, a * 4, 2 / b, b // a, b % a, b**-2, a + 0.25, [a], abs(a), Fraction("0.125"), Fraction(0.5))
print(a < b, 1 > b, b >= b, a == -0.5, 0 == Fraction(0), sum([b] * 3), round(b, 2), math.floor(a), int(b), float(a))
print(sorted([b, 1, a]), len({Fraction(2, 4), Fraction(1, 2)}), Fraction(math.pi).limit_denominator(1000), isinstance(a, Fraction))
d = Decimal("1.10")
print(d * 3, d + 2, 1 - d, d / 3, Decimal(1) / 4, Decimal(100) / 5, -d // 1, d % Decimal("0.3"), d**2, [d], Decimal(0.5))
print(Decimal("2.675").quantize(Decimal("0.01"), rounding=ROUND_HALF_UP), round(Decimal("2.665"), 2), d.normalize())
print(f"{Decimal('1234.565'):10,.2f}", Decimal("1e-8"), Decimal("12e3"), Decimal(2).sqrt(), Decimal("0.25").sqrt(), d > 1)
getcontext().prec = 5
print(Decimal(2) / 3, Decimal(123456) * 1, statistics.mean([1, 2, 4]), statistics.median([1, 4, 2, 3]))
try:
    Decimal("ten")
except InvalidOperation:
    print("no number")
