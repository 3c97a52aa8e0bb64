(int a, int b) = (1, 2);
(a, _) = (b, a);
var point = (a, b);
Console.WriteLine(point.a + point.b); // expect: 4
