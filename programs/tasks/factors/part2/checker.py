# Reads the test, the answer, and then what the student printed.
import sys

input()
answer = sorted(map(int, input().split()))
printed = sorted(map(int, sys.stdin.read().split()))
print("ok" if printed == answer else "wrong: these are not the prime factors")
