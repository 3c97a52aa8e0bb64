list = list(map(int, "12"))
index, max = max([(0, 5)], key=len)
def least(): return min(1, 2)
print(list, max, least(), sum([1]), [*map(str, [1])])
min = sum = str = 4
print(min, sum, str)
