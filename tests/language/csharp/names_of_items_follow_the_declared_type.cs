IEnumerable<(int x, int y)> Cells() { int x = 1, y = 2; yield return (y, x); }
foreach (var cell in Cells()) Console.WriteLine(cell.x); // expect: 2
var best = (score: 0, dir: "");
best = (3, "up");
best.score++;
Console.WriteLine(best.score + best.dir); // expect: 4up
foreach (var way in new[] { (name: "up", dy: 1), ("down", -1) }) Console.Write(way.name.Length);
Console.WriteLine(); // expect: 24
