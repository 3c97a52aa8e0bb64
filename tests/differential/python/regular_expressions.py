import re
from fnmatch import fnmatch

print(re.findall(r"\w+", "шар ball_1, x"), re.findall(r"(\d)(x)?", "1x2"), re.findall(r"(a)b", "abab"))
found = re.search(r"(?P<key>\w+)=(\d+)?", "  size= 3")
print(found, found.group(1, 2), found["key"], found.span(), found.groupdict(), found.groups("-"))
print(re.match("b", "ab"), bool(re.fullmatch("a|ab", "ab")), bool(re.match("a$", "a\n")), bool(re.search("(?i)A", "a")))
print(re.sub(r"(\w)(\d)", r"\2\g<1>\n", "a1 b2", count=1), re.subn("a", lambda m: m[0].upper(), "aba"))
print(re.split(r"\s*([,;])\s*", "a , b;c"), re.split(",", "a,b,c", maxsplit=1), re.escape("a.b c"))
pattern = re.compile(r"^x(?<!y).", re.M | re.S)
print([m.start() for m in pattern.finditer("x\nx1")], re.findall(r"[]a]{,2}b", "]ab"), re.findall(r"(\d)\1\1", "1112333"))
print([fnmatch(name, "1?3*[!0-4]") for name in ("1235", "123", "1934", "1x3..9")])
