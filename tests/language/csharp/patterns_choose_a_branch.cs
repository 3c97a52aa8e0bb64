string Kind(int x, int y) => (x, y) switch { (0, 0) => "origin", (_, 0) or (0, _) => "axis", var p when x == y => "diagonal", _ => "other" };
Console.WriteLine(Kind(0, 0) + Kind(0, 2) + Kind(2, 2) + Kind(1, 2)); // expect: originaxisdiagonalother
int n = 7;
switch (n) {
    case < 5: Console.WriteLine("small"); break;
    case >= 5 and not 6: Console.WriteLine("large"); break; // expect: large
    default: Console.WriteLine("six"); break;
}
