using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    static void Show<T>(IEnumerable<T> items) { Console.WriteLine(string.Join(" ", items)); }

    static void Main()
    {
        int[] a = { 3, 1, 4, 1, 5, 9, 2, 6 };
        Show(a.Where(x => x > 2).Select((x, i) => x * i));
        Show(a.OrderBy(x => x % 2).ThenByDescending(x => x));
        Show(a.OrderByDescending(x => x % 3).Take(5).Skip(1));
        Show(a.Distinct().TakeWhile(x => x < 9).Concat(a.SkipWhile(x => x != 9)));
        Show(a.GroupBy(x => x % 3).Select(group => group.Key + ":" + group.Count() + ":" + group.Sum()));
        Show(Enumerable.Range(2, 3).SelectMany(x => Enumerable.Repeat(x, 2)));
        Show(a.Zip(a.Skip(1), (x, y) => y - x));
        Show(a.Union(new[] { 7, 3 }).Except(new[] { 1 }).Intersect(Enumerable.Range(0, 8)));
        Console.WriteLine("{0} {1} {2} {3} {4}", a.Sum(), a.Max(), a.Min(x => -x), a.Average(), a.Count(x => x == 1));
        Console.WriteLine("{0} {1} {2} {3}", a.Any(), a.All(x => x > 1), a.Contains(9), a.SequenceEqual(a.ToList()));
        Console.WriteLine("{0} {1} {2} {3}", a.First(x => x > 3), a.Last(), a.FirstOrDefault(x => x > 9), a.ElementAt(2));
        Console.WriteLine(a.Aggregate((x, y) => x * y) + " " + a.Aggregate("", (text, x) => x + text));
        Console.WriteLine(a.Distinct().ToDictionary(x => x, x => x * x)[9] + " " + "hello".Count(c => c == 'l'));

        var query = a.Where(x => x > 4);
        Console.WriteLine(query.Count() + " " + query.Sum());
        a[0] = 7;
        Show(query);
        int tried = 0;
        Console.WriteLine(a.Select(x => { tried++; return x; }).First(x => x == 4) + " " + tried);
        try { a.Where(x => x > 99).Max(); } catch (Exception) { Console.WriteLine("empty"); }
    }
}
