using System;
using System.Collections.Generic;
using System.Linq;

delegate double Change(double number);

interface IShape {
    float Third();
    int Side { get; }
    void Show<T>(T value);
}

class Square : IShape {
    public float Third() => 1f / 3;
    public int Side => 100000;
    public void Show<T>(T value) { Console.WriteLine(value); }
    public virtual T Blank<T>(T sample) { T blank = default(T); return blank; }
}

class Program {
    static double Apply(Change change) => change(1);
    static string Kind(IShape shape) => "shape";
    static string Kind(Square square) => "square";

    static void Main() {
        IShape shape = new Square();
        Console.WriteLine(shape.Third() + " " + shape.Side * shape.Side + " " + Kind(shape) + " " + new Square().Blank(4));
        shape.Show(1f / 3);
        Func<int, Func<double, double>> over = top => bottom => top / bottom;
        Console.WriteLine(Apply(number => number / 2) + " " + over(1)(2) + " " + Enumerable.Range(1, 20).Aggregate((a, b) => a * b));
        var singles = new List<float> { 0.1f, 1f / 3 };
        singles.ForEach(Console.WriteLine);
        Console.WriteLine(singles.Average() + " " + new { Part = 0.1f } + " " + new[] { 1, 2.5 }[0] / 2);
        double? maybe = 1;
        Console.WriteLine(maybe / 2 + " " + "abc".Sum(letter => letter) + " " + 'a'.CompareTo('d'));
        Console.WriteLine(new[] { "a" }.Select(word => word.Length).Skip(1).FirstOrDefault() + " " + new HashSet<decimal> { 1.0m, 1.00m }.Count);
        decimal? price = 1;
        int? side = 100000;
        side *= side;
        Console.WriteLine(price / 3 + " " + side + " " + side.Value * 2 + " " + (side ?? 0) * 2 + " " + new Tuple<double, int>(1, 2).Item1 / 2);
        IDictionary<int, long> distances = new Dictionary<int, long> { { 1, 2000000000 } };
        distances.TryGetValue(1, out var distance);
        Console.WriteLine(distance + 2000000000 + " " + distances[1] * 2);
        Console.WriteLine("x".Equals(new System.Text.StringBuilder("x")));
        int[] array = { 1, 2 };
        array.Reverse();
        var words = new List<string> { "a", "B" };
        words.Sort(string.CompareOrdinal);
        Console.WriteLine(array[0] + " " + words[0] + " " + string.CompareOrdinal("a", "d"));
    }
}
