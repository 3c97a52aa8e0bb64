Иванов И.И., 9
print(2) # expect: 2
