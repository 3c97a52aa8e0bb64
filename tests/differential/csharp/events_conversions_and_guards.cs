using System;
using System.Collections;
using System.Collections.Generic;

class Program {
    delegate void Handler(string text);
    enum Day { Mon, Tue }
    class Bell { public event Handler Rung; public void Ring() { Rung?.Invoke("ring"); } }
    class Metres {
        public double Value;
        public static implicit operator double(Metres length) => length.Value;
        public static explicit operator Metres(int count) => new Metres { Value = count };
    }
    class Door : IDisposable { public void Dispose() { Console.WriteLine("closed"); } }
    class Bag : IEnumerable<int> {
        List<int> items = new List<int> { 4, 5 };
        public IEnumerator<int> GetEnumerator() { return items.GetEnumerator(); }
        IEnumerator IEnumerable.GetEnumerator() { return GetEnumerator(); }
    }
    static int kept;
    static int Doubled { get { return kept; } set { kept = 2 * value; } }
    static void Echo(string text) { Console.WriteLine("echo " + text); }

    static void Main() {
        var bell = new Bell();
        bell.Rung += Echo;
        bell.Rung += text => Console.WriteLine(text);
        bell.Ring();
        bell.Rung -= Echo;
        bell.Ring();
        double length = (Metres)3;
        Doubled = 2;
        Doubled += 1;
        Console.WriteLine($"{length} {Doubled} {(int)'\x0020'} {Enum.Parse(typeof(Day), "1")} {new { A = 1 }}");
        using (var door = new Door()) { foreach (int item in new Bag()) Console.WriteLine(item); }
        try { throw new Exception("a"); }
        catch (Exception error) when (error.Message == "b") { Console.WriteLine("guarded"); }
        catch (Exception) { Console.WriteLine("plain"); }
        try { int.Parse("x"); }
        catch (ArgumentException) { Console.WriteLine("argument"); }
        catch (FormatException) { Console.WriteLine("format"); }
    }
}
