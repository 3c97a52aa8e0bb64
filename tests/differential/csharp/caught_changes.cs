using System;
using System.Collections.Generic;
using System.Linq;

class Program {
    static List<int> numbers;

    static void ReplaceFirst(List<int> other) {
        other.Add(5);
        other.RemoveAt(0);
    }

    static void RaiseFirst(List<int> other) { other[0]++; }

    static void Attempt(Action work) {
        numbers = new List<int> { 1, 2, 3, 4 };
        try { work(); } catch { Console.Write("failed "); }
        Console.WriteLine(string.Join(",", numbers));
    }

    static void Main() {
        Attempt(() => { foreach (var number in numbers) ReplaceFirst(numbers); });
        Attempt(() => { foreach (var number in numbers) RaiseFirst(numbers); });
        Attempt(() => { foreach (var number in numbers.Where(item => item > 0)) numbers.Remove(number); });
        Attempt(() => { foreach (var number in numbers.ToList()) numbers.Remove(number); });
        Attempt(() => numbers.ForEach(number => numbers.Remove(number)));
        Attempt(() => { var array = numbers.ToArray(); foreach (var number in array) array[0] = number; });
        Attempt(() => numbers.Add(new[] { 2000000000, 2000000000 }.Sum()));
    }
}
