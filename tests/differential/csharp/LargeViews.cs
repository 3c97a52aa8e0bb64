using System;
using System.Collections.Generic;
using System.Linq;

class LargeViews {
    static void Main() {
        var m = new SortedList<int, int>();
        for (int i = 0; i < 90; i++) m[i * 37 % 101] = i;
        var keys = m.Keys;
        IList<int> values = m.Values;
        Console.WriteLine(keys[5] + " " + values[7] + " " + keys.Count + " " + keys.Contains(37) + " " + m.Keys.Sum());
        Console.WriteLine(string.Join(",", keys) + " " + values.Max() + " " + keys.Last() + " " + keys.IndexOf(37));
        Console.WriteLine(m.Values.Where(x => x > 80).ToList().Count + " " + m.IndexOfKey(37) + " " + m.IndexOfKey(-1));
        foreach (int key in keys) Console.Write(key % 10);
        m.RemoveAt(0);
        Console.WriteLine(" " + m.Keys[0]);

        var t = new SortedSet<int>(Enumerable.Range(0, 70).Select(x => x * 3));
        var between = t.GetViewBetween(10, 30);
        Console.WriteLine(between.Min + " " + between.Max + " " + between.Count + " " + string.Join(" ", between));
        between.Add(11);
        between.Remove(30);
        Console.WriteLine(t.GetViewBetween(31, 32).Min + " " + between.Sum() + " " + string.Join(" ", t.Reverse()));
    }
}
