# Читает номер теста, начиная с 1, и печатает этот тест. Сначала идут маленькие тесты, чтобы ученик
# увидел ошибку на коротком примере. Случайные числа при каждом запуске одни и те же.
import random

number = int(input())
count = number * number
top = random.randint(-900, 1000)
print(count)
print(*[random.randint(-1000, top) for _ in range(count)])
