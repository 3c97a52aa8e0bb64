import calendar
import statistics
import textwrap

print(b"a\x00", "я".encode(), "я".encode().decode(), type(b""), (1 + 2j) / (3 - 1j), abs(3 + 4j))
print(sum([0.1] * 10), sum(n / 10 for n in range(10)), statistics.stdev([1, 2, 4.5]), statistics.variance([1, 3]))
print(calendar.month(2020, 2), textwrap.wrap("one two three", 7))
template = "%03d"
print(template % 7)
try:
    print(missing)
except NameError as error:
    print(error)
