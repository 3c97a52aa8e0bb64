(int x, int y)? best = null;
best ??= (1, 2);
Console.WriteLine(best.Value.y); // expect: 2
int? score = null;
Console.WriteLine(score.Value); // expect error: there is no value here
