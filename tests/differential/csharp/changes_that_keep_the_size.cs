using System;
using System.Collections.Generic;

class Failure : Exception {
    public Failure(string message) : base(message) {}
    public string Report() { return Message + Message.Length; }
}

class Program {
    static void Main() {
        var list = new List<int> { 1, 2 };
        int[] array = { 1, 2 };
        try { foreach (var x in list) list[0] = 5; } catch (InvalidOperationException) { Console.WriteLine("store"); }
        try { foreach (var x in list) { list.Add(1); list.RemoveAt(0); } } catch (Exception) { Console.WriteLine("swap"); }
        try { foreach (var x in array) array[0] = 5; } catch (Exception) { Console.WriteLine("array"); }
        Console.WriteLine(new Failure("bad").Report());
    }
}
