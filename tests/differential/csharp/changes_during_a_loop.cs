using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    static void Main()
    {
        var list = new List<int> { 1, 2, 3 };
        try
        {
            foreach (var item in list) if (item == 3) list.Remove(item);
        }
        catch (InvalidOperationException) { Console.WriteLine("changed " + list.Count); }
        foreach (var item in list) { list.Add(item); break; }
        foreach (var item in list.ToList()) list.Add(item);
        Console.WriteLine(list.Count);
        var counts = new Dictionary<int, int> { { 1, 1 }, { 2, 2 } };
        try
        {
            foreach (var key in counts.Keys) counts[key + 10] = 0;
        }
        catch (InvalidOperationException) { Console.WriteLine("changed " + counts.Count); }
    }
}
