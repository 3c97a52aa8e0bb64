for text in ("2 + 3 * (4 - 1)", "-2 ** 2", "7 // 2 % 2", "1 / 4 + .5e1", "[1, (2,), 'a']", "1, 2", "3 >= 2", "0x1f << 1"):
    print(eval(text))
for text in ("1 / 0", "2 +"):
    try:
        eval(text)
    except ZeroDivisionError:
        print("zero")
    except SyntaxError:
        print("syntax")
