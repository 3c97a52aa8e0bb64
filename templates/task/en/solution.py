# Reads a test and prints its answer, as a student's program does.
input()
print(max(map(int, input().split())))
