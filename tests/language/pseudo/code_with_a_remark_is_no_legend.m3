# given input: 1
# given input: 2
a = ввод
b = ввод
если a = 2: вывод "нет"
иначе: вывод a + b # expect: 3
