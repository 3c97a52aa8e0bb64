# Читает тест и печатает ответ, как программа ученика.
input()
print(max(map(int, input().split())))
