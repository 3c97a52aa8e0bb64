using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

class Program {
    static int seen;
    static int Say(string word) { Console.WriteLine(word); return 1; }

    class Parent { int own = Say("parent"); }
    class Heir : Parent { int own = Say("heir"); }
    class Late { public static int Copy; static Late() { Copy = seen; } }

    static string Kind(object value) { return "object"; }
    static string Kind(int value) { return "int"; }
    static string Pick(params int[] all) { return "ints"; }
    static string Pick(params string[] all) { return "strings"; }
    static T Zero<T>(T sample) { Console.WriteLine(sample); return default(T); }

    static void Attempt(Action action) {
        try { action(); }
        catch (IndexOutOfRangeException) { Console.WriteLine("array"); }
        catch (ArgumentException error) { Console.WriteLine(error.GetType().Name); }
        catch (InvalidOperationException) { Console.WriteLine("no items"); }
        catch (FormatException) { Console.WriteLine("format"); }
    }

    static void Main() {
        new Heir();
        seen = 4;
        object one = 1, third = 1f / 3, word = "ab", joined = "a";
        joined += "b";
        Console.WriteLine(Late.Copy + " " + third + " " + Kind(one) + " " + (word == joined) + " " + Pick(1) + " " + Pick("a"));
        Console.WriteLine(Zero(1f / 3) + " " + Zero(true));
        Console.WriteLine(double.Parse("1,234.5") + " " + double.Parse("1,5", CultureInfo.InvariantCulture));

        var numbers = new List<int>();
        var large = from number in numbers where number > 1 select number;
        Attempt(() => Console.WriteLine(numbers.ToArray()[0]));
        Attempt(() => numbers[0] = 1);
        Attempt(() => new Queue<int>().Dequeue());
        Attempt(() => int.Parse("x"));
        numbers.Add(2);
        Console.WriteLine(large.Count());
    }
}
