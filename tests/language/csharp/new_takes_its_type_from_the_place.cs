List<(int x, int y)> cells = new() { (1, 2) };
Dictionary<string, int> steps = new() { ["up"] = 1 };
int[] row = [1, 2, 3, 4];
Console.WriteLine($"{cells[0].y} {steps["up"]} {row[^1]} {row[1..^1].Length}"); // expect: 2 1 4 2
