type Cell = tuple[int, int]
def first[T](items: list[T]) -> T:
    return items[0]
print(first([4]), type(1).__name__)  # expect: 4 int
