using System;
using System.Collections.Generic;
using System.Linq;
using static System.Math;
namespace Lab {
    enum Way { Up, Down, Left = 5 }
    class Program {
        const int Size = 3;
        static int[,] grid = new int[Size, Size + 1];
        static int Cells => Size * Size;
        static void Swap<T>(ref T a, ref T b) { T t = a; a = b; b = t; }
        static bool Half(int n, out int half) { half = n / 2; return n % 2 == 0; }
        static int Sum(params int[] items) => items.Sum();
        static (int low, int high) Order(int a, int b = 4) => a < b ? (a, b) : (b, a);
        static IEnumerable<int> Evens(int end) { for (int i = 0; ; i += 2) { if (i > end) yield break; yield return i; } }
        [STAThread]
        static void Main(string[] args) {
            var parts = Console.ReadLine().Split();
            int x = int.Parse(parts[0]), y = Convert.ToInt32(parts[1]);
            Swap(ref x, ref y);
            Console.WriteLine($"{x} {y,3} {x / 3.0:F2} {{{(x > y ? "a" : "b")}}} {-7 / 2} {Max(x, y)} {Cells}");
            if (!Half(7, out int half)) Console.WriteLine("odd " + half + true + 'c' + 1.5);
            grid[1, 2] = 5;
            var copy = (int[,])grid.Clone();
            grid[1, 2]++;
            int total = 0;
            foreach (int cell in copy) total += cell;
            int[][] rows = new int[2][];
            rows[0] = new[] { 1, 2 };
            int[,] fixedTable = { { 1, 2 }, { 3, 4 } };
            Console.WriteLine("{0} {1} {2} {3} {4}", total, grid.GetLength(1), rows[1] == null, fixedTable[1, 0], Sum(1, 2, 3));
            var pair = Order(9);
            var (low, high) = Order(b: 1, a: 2);
            (x, y) = (y, x + y);
            Console.WriteLine($"{pair.low} {pair.Item2} {low}{high} {x} {y} {string.Join(",", Evens(6))}");
            Way way = (Way)Enum.Parse(typeof(Way), parts[2], true);
            foreach (Way each in Enum.GetValues(typeof(Way))) Console.Write(each + "=" + (int)each + " ");
            for (Way w = Way.Up; w <= Way.Down; w++) Console.Write(w.ToString().ToLower());
            Console.WriteLine($"{way} {(Way)1} {way == Way.Left}");
            var steps = new Dictionary<string, (int dx, int dy)> { { "up", (0, 1) }, { "down", (0, -1) } };
            var names = new Dictionary<int, string> { [1] = "one" };
            foreach (var entry in steps) Console.Write(entry.Key + entry.Value.dy);
            var seen = new HashSet<(int, int)> { (1, 2) };
            Console.WriteLine(seen.Add((1, 2)) + names[1] + new List<int>(10).Count + new string('-', 2));
            int? best = null;
            string missing = null;
            Console.WriteLine((best ?? -1) + " " + best.HasValue + (missing?.Length ?? 0));
            best = 4;
            Func<int, int> add = n => n + best.Value;
            var query = from n in new[] { 3, 1, 2 } let square = n * n where n > 1 orderby square descending select add(square);
            var top = Enumerable.Range(0, 4).Select(i => new { Index = i, Score = i % 3 }).OrderByDescending(m => m.Score).First();
            Console.WriteLine(string.Join(" ", query) + " " + top.Index + @" a\b" + (char)('a' + 1) + new string("ab".Reverse().ToArray()));
            try { Console.WriteLine(rows[0][2]); } catch (IndexOutOfRangeException) { Console.WriteLine("outside"); } finally { Console.WriteLine("done"); }
        }
    }
}
