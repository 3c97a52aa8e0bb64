import json
import sys
from collections import OrderedDict, deque
from decimal import Decimal

print(deque([1]) == [1], OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1))
print(Decimal("2.5").exp(), Decimal("2.5").ln(), Decimal("2.5").log10(), Decimal(100).log10())
data = {"a": [1, 2.5, None, True], "я": {"b": "x\n"}, 3: []}
print(json.dumps(data), json.dumps(data, indent=2, ensure_ascii=False), json.loads(json.dumps(data)))

number = 5
for failing in (
    lambda: number + "a",
    lambda: "a" + number,
    lambda: number(),
    lambda: list(number),
    lambda: len(number),
    lambda: number[0],
    lambda: number.size,
    lambda: json.loads("[1 2]"),
):
    try:
        failing()
    except Exception as error:
        print(error)

try:
    exit()
except:
    print("a bare except takes it")
try:
    sys.exit(0)
except Exception:
    print("not an Exception")
finally:
    print("finally")
print("not reached")
