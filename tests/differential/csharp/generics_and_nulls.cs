using System;
using System.Collections.Generic;
using System.Linq;

class Box<T>
{
    public T Value;
    public Box(T value) { Value = value; }
}

enum Way { Up, Down, Left }

class Move { public Way Way; }

class Program
{
    static T Same<T>(T value) { return value; }

    static void Main()
    {
        Func<double, double> half = x => x / 2;
        Console.WriteLine($"{new Box<double>(5).Value / 2} {Same<double>(5) / 2} {half(5)}");
        int? best = null, one = 1;
        Console.WriteLine($"{best + 1 == null} {3 > best} {best * 2 ?? 5} {one + 1} {one < 2}");
        var counts = new Dictionary<string, int> { { "a", 1 } };
        foreach (var entry in counts) Console.WriteLine(entry);
        Console.WriteLine(string.Join(" ", counts) + " " + new KeyValuePair<int, int>(1, 2) + " " + Tuple.Create(1, 2));
        try { Console.WriteLine(1 / (counts.Count - 1)); } catch (Exception error) { Console.WriteLine(error.Message); }
        try { int.Parse("x"); } catch (FormatException error) { Console.WriteLine(error.Message); }
        try { throw new ArgumentOutOfRangeException("size", "Too big"); } catch (Exception error) { Console.WriteLine(error.Message); }
        try { throw new Exception("a", new Exception("b")); } catch (Exception error) { Console.WriteLine(error.InnerException.Message); }
        var moves = new Queue<Move>();
        moves.Enqueue(new Move { Way = Way.Up });
        var way = Way.Down;
        Console.WriteLine(moves.Peek().Way < way);
    }
}
