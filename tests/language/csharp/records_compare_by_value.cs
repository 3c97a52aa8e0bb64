var first = new Move(1, "up");
var second = first with { X = 2 };
var (x, dir) = second;
Console.WriteLine($"{first == new Move(1, "up")} {first.X} {x} {dir}"); // expect: True 1 2 up
Console.WriteLine(second); // expect: Move { X = 2, Dir = up }
record Move(int X, string Dir);
