record Cell(x, y)
class Counter {
    total = 0
    function add(n) { this.total += n }
}
counter = new Counter()
counter.add(Cell(1, 2).y)
print(counter.total, Cell(1, 2) == Cell(1, 2))    // expect: 2 true
