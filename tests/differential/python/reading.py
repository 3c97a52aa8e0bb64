import sys
n = int(input())
x, y = map(int, input().split())
print(n + x + y, input(), input() == "", sys.stdin.readline().split())
for line in sys.stdin:
    print(repr(line))
try:
    input()
except EOFError:
    print("no more")
