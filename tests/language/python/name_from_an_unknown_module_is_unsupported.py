from sympy import *
print(isprime(7))  # expect error: `isprime` is not supported
