using System;
using System.Linq;
using System.Text;

class Program
{
    static void Main()
    {
        string s = "  Up, down,,left ";
        Console.WriteLine(s.Trim().ToUpper() + "|" + s.TrimStart().ToLower() + "|" + s.TrimEnd(' ', 't'));
        Console.WriteLine(string.Join("/", s.Split(',')) + s.Split().Length);
        Console.WriteLine(string.Join("/", s.Split(new[] { ' ', ',' }, StringSplitOptions.RemoveEmptyEntries)));
        Console.WriteLine("{0} {1} {2} {3}", s.IndexOf("down"), s.IndexOf('z'), s.LastIndexOf(','), s.IndexOf(',', 5));
        Console.WriteLine(s.Substring(2, 2) + s.Substring(12) + s.Replace(",", ";") + s.Remove(4) + s.Insert(2, "*"));
        Console.WriteLine("7".PadLeft(3, '0') + "a".PadRight(3) + new string('-', 3) + new string(new[] { 'o', 'k' }));
        Console.WriteLine("{0,5}|{1,-5}|{2:F2}|{3:D3}|{4:0.0}|{5:N0}|{6:X}|{{}}", 1, "a", 2.345, 7, 0.25, 1234567, 255);
        Console.WriteLine(3.14159.ToString("0.##") + " " + 5.ToString("00") + " " + true + " " + 2.0 + " " + 1.5);
        Console.WriteLine(s.Contains("own") + " " + s.StartsWith("  U") + " " + s.EndsWith("x") + " " + string.IsNullOrEmpty(""));
        Console.WriteLine(char.IsDigit('5') + " " + char.IsLetter('5') + " " + char.ToUpper('a') + " " + "a".CompareTo("b"));
        var builder = new StringBuilder("x");
        builder.Append(1).Append(' ').AppendLine("y").AppendFormat("{0}!", 2).Insert(0, "<");
        builder[1] = 'X';
        string before = builder.ToString();
        builder.Clear();
        Console.WriteLine(before + builder.Length);
        int n;
        Console.WriteLine(int.TryParse("12x", out n) + " " + n + " " + int.TryParse(" -5 ", out n) + " " + n);
        Console.WriteLine(Convert.ToInt32("42") + Convert.ToInt32(2.5) + Convert.ToInt32(true) + Convert.ToString(5, 2));
        Console.WriteLine(Math.Round(3.5) + " " + Math.Round(2.567, 2) + " " + Math.Floor(-1.5) + " " + Math.Pow(2, 5) + " " + Math.Sign(-3));
        try { int.Parse("up"); } catch (FormatException) { Console.WriteLine("not a number"); }
    }
}
