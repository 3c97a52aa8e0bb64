from math import *
print(total)  # expect error: `total` is not defined
