using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Text.RegularExpressions;

enum Light { Off, On }

class Animal {
    public string Plain() { return "animal"; }
    public virtual string Named() { return "animal"; }
}

class Dog : Animal {
    public new string Plain() { return "dog"; }
    public override string Named() { return "dog"; }
}

struct Length {
    const int Scale = 10;
    public int Units;
    public static Length operator /(Length length, int parts) { return new Length { Units = length.Units * Scale / parts }; }
}

class Program {
    static void Decimals() {
        decimal price = 19.90m, third = 1m / 3;
        price *= 3;
        price += 1;
        Console.WriteLine($"{price} {third} {third * 3} {price / 2} {(int) price} {price % 7} {0.1m + 0.2m == 0.3m}");
        Console.WriteLine($"{price:F1} {Math.Round(2.345m, 2)} {Math.Floor(-price)} {(decimal) 0.1} {(double) third}");
        var bills = new List<decimal> { 1.50m, 2 };
        Console.WriteLine(bills.Sum() + " " + bills.Average() + " " + bills.Max().ToString("0.000") + " " + (price > 60));
    }

    static void Numbers() {
        int big = 100000;
        var total = 1;
        for (int i = 1; i < 20; i++) total *= i;
        BigInteger exact = 1;
        for (int i = 1; i < 30; i++) exact *= i;
        float third = 1f / 3;
        Console.WriteLine($"{big * big} {total} {exact} {(int) (exact % 1009)} {ulong.MaxValue / 3} {third} {1e15} {0.00001}");
        Console.WriteLine($"{Math.Round(5.0) / 2} {Math.Round(2.5, MidpointRounding.AwayFromZero)} {Math.Max(3, 0.5) / 2}");
        Console.WriteLine($"{1234.5:#,##0.00} {0.256:P1} {-1:X} {12345.678:E2} {Convert.ToInt32("ffffffff", 16)}");
        int parsed;
        Console.WriteLine(int.TryParse("5000000000", out parsed));
        try { byte.Parse("256"); } catch (OverflowException) { Console.WriteLine("too large"); }
    }

    static void Main() {
        Decimals();
        Numbers();
        Animal pet = new Dog();
        var length = new Length { Units = 3 };
        length /= 2;
        Console.WriteLine($"{pet.Plain()} {pet.Named()} {(pet as Dog).Plain()} {new Animal() as Dog == null} {length.Units}");
        Console.WriteLine((new Light[1])[0] + " " + "a-b-c".Split(new[] { '-' }, 2)[1] + " " + "Ab".StartsWith("a", StringComparison.OrdinalIgnoreCase));
        Console.WriteLine("abc".ToCharArray());
        Console.WriteLine(string.Join(" ", new[] { "pear", "Apple", "apple", "Fig" }.OrderBy(word => word)));
        foreach (Match found in Regex.Matches("a1 b22", @"(?<name>[a-z])(\d+)")) Console.Write(found.Groups["name"] + ":" + found.Groups[1].Value);
        Console.WriteLine(Regex.Replace("a1 b22", @"(\d+)", "<$1>"));
    }
}
