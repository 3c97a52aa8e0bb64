using System;
using System.Globalization;

class Box<T>
{
    public static int Made;
    public T Value;
    public Box(T value) { Value = value; Made++; }
}

class Wall {}

class Program
{
    static void Main()
    {
        var whole = new Box<int>(5);
        var real = new Box<double>(5);
        Console.WriteLine(whole.Value / 2 + " " + real.Value / 2 + " " + Box<int>.Made);
        int? missing = null;
        missing += 5;
        Console.WriteLine("[" + missing + (missing + null) + "]");
        Console.WriteLine(int.Parse("FF", NumberStyles.HexNumber));
        Console.WriteLine(1.5.GetType() + " " + "a".GetType().Name + " " + new Wall().GetType().Name);
    }
}
