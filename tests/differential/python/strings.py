s = "Hello, World"
print(len(s), s[0], s[-1], s[7:], s[:5], s[::-1], s[1:9:3], s[20:], s[-3:-1])
print(s.upper(), s.lower(), s.swapcase(), "hello wORLD 2go".title(), "привет МИР".capitalize(), "ДА".casefold())
print(s.find("o"), s.find("o", 5), s.find("z"), s.rfind("o"), s.index("W"), s.rindex("l"), s.find("o", 5, 8))
print(s.count("l"), s.count("l", 4), s.count(""), "aaaa".count("aa"), s.find("", 12), s.find("", 13))
print(s.startswith("He"), s.endswith(("x", "ld")), s.startswith("W", 7), s.replace("l", "L"), s.replace("l", "", 2))
print("  a b  c ".split(), "a,b,,c".split(","), "a b c".split(" ", 1), " a b  c ".split(None, 1), "".split(), "".split(","))
print("a,b,c".rsplit(",", 1), "a b c".split(maxsplit=1), "a-b".split(sep="-"), "a\nb\r\nc\n".splitlines(), " a b c ".rsplit(None, 1))
print("a=b=c".partition("="), "a=b=c".rpartition("="), "abc".partition("x"), "abc".rpartition("x"))
print(repr("  a ".strip()), repr("  a ".lstrip()), repr("  a ".rstrip()), "(1, 2)".strip("()"), "xxay".lstrip("x"))
print("-".join(["a", "b"]), "".join(reversed("abc")), ", ".join(str(i) for i in range(3)), "+".join("xyz"), " ".join(map(str, [1, 2])))
print("5".zfill(3), "-5".zfill(4), "a".center(4, "*"), "ab".center(5, "*"), "a".ljust(3) + "|", "a".rjust(3, "."))
for text in ["123", "abc", "ab1", "", " ", "AB", "-1", "Яя", "Ab Cd"]:
    print(text.isdigit(), text.isalpha(), text.isalnum(), text.isspace(), text.isupper(), text.islower(), text.isnumeric(), text.istitle())
print("prefix".removeprefix("pre"), "suffix".removesuffix("fix"), "abc".translate(str.maketrans("ab", "xy", "c")))
word = "шарики"
print(len(word), word[1], word[-2:], word.find("р"), word.rfind("и"), word.index("к", 2), list(word), sorted(word), max(word))
print(ord("a"), ord("я"), chr(1071), "a" < "б", str(12) + str(1.5) + str(None) + str(True) + str([1, "a"]))
print(repr("it's"), repr('say "x"'), repr("a\nb\\"), ["'\""], "a" "b" 'c', r"\n", "\x41\u0416\t|", "\$")
print("""one
  two # not a comment""", '''it's''')
print(list(map(str.upper, "ab")), sorted(["b", "A"], key=str.lower), "ab".replace("", "-"))
