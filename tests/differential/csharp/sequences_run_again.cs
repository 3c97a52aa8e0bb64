using System;
using System.Collections.Generic;
using System.Linq;

class Row
{
    int width = 2;

    public IEnumerable<(int x, int y)> Cells(int y)
    {
        for (int x = 0; x < width; x++) yield return (x, y++);
    }
}

class Program
{
    static IEnumerable<int> Down(int from)
    {
        if (from == 0) yield break;
        yield return from;
        foreach (var rest in Down(from - 1)) yield return rest;
    }

    static void Main()
    {
        var numbers = Down(3);
        if (numbers.Any()) Console.WriteLine(string.Join(" ", numbers) + " " + numbers.Sum() + " " + numbers.First());
        var cells = new Row().Cells(5);
        for (int round = 0; round < 2; round++)
            foreach (var cell in cells) Console.Write(cell.x + ":" + cell.y + " ");
        Console.WriteLine(new List<int>(numbers).Count + " " + numbers.Contains(2) + " " + numbers.ToArray().Length);
    }
}
