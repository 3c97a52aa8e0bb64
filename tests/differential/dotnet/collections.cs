using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    static void Show<T>(IEnumerable<T> items) { Console.WriteLine(string.Join(" ", items)); }

    static void Main()
    {
        var list = new List<int> { 5, 3, 8 };
        list.Add(1); list.Insert(1, 9); list.AddRange(new[] { 3, 4 }); list.Remove(3); list.RemoveAt(0);
        Show(list);
        Console.WriteLine("{0} {1} {2} {3}", list.IndexOf(3), list.Find(x => x < 5), list.FindIndex(x => x > 90), list.Exists(x => x == 8));
        list.Sort(); Show(list);
        list.Sort((a, b) => b.CompareTo(a)); Show(list.GetRange(1, 2));
        Console.WriteLine(list.RemoveAll(x => x % 2 == 0));
        list.Reverse(); Show(list);

        int[] array = { 4, 2, 7 };
        int[] copy = (int[])array.Clone();
        Array.Sort(copy); Array.Reverse(copy); Show(copy); Show(array.Reverse()); Show(array);
        Array.Copy(array, 1, copy, 0, 2); Array.Resize(ref copy, 4); Show(copy);
        Array.Clear(copy, 0, 1); Console.WriteLine(Array.IndexOf(copy, 7));
        var grid = new int[2, 3];
        grid[1, 2] = 6;
        var other = (int[,])grid.Clone();
        other[1, 2] = 1;
        Console.WriteLine("{0} {1} {2} {3}", grid.Length, grid.GetLength(1), grid[1, 2], grid.Cast<int>().Sum());
        Array.Copy(grid, other, grid.Length); Array.Clear(grid, 0, grid.Length);
        Console.WriteLine(other[1, 2] + " " + grid[1, 2]);

        var stack = new Stack<int>(); var queue = new Queue<int>();
        for (int i = 1; i <= 3; i++) { stack.Push(i); queue.Enqueue(i); }
        Console.WriteLine("{0} {1} {2} {3} {4}", stack.Peek(), queue.Peek(), stack.Pop(), queue.Dequeue(), queue.Count);
        Show(stack.ToArray());

        var set = new HashSet<int> { 1, 2 };
        Console.WriteLine(set.Add(2) + " " + set.Add(3) + " " + set.Remove(1) + " " + set.Contains(3));
        set.UnionWith(new[] { 7, 8 }); set.ExceptWith(new[] { 2 }); set.IntersectWith(new[] { 3, 8, 9 }); Show(set);
        var sorted = new SortedSet<int> { 5, 1, 3 };
        Show(sorted); Console.WriteLine(sorted.Min + " " + sorted.Max);

        var scores = new Dictionary<string, int> { { "up", 3 } };
        scores["down"] = 5; scores.Add("left", 4);
        int found;
        Console.WriteLine("{0} {1} {2} {3}", scores.TryGetValue("up", out found), found, scores.ContainsKey("x"), scores.Remove("up"));
        Show(scores.Keys); Show(scores.Values); Show(scores.Select(pair => pair.Key + pair.Value));
        try { scores.Add("down", 0); } catch (ArgumentException) { Console.WriteLine("twice"); }
        Console.WriteLine(Tuple.Create(1, "a").Item2);
    }
}
