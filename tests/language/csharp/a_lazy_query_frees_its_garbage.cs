using System;
using System.Linq;

var sizes = Enumerable.Range(0, 200).Select(n => new int[100000].Length + n).OrderBy(size => -size);
Console.WriteLine(sizes.First()); // expect: 100199
Console.WriteLine(Enum.Parse<Way>("up", ignoreCase: true)); // expect: Up
Console.WriteLine(sizes.Where(size => size < 0).ToList().ElementAtOrDefault(0)); // expect: 0

enum Way { Up, Down }
