using System;

class Program {
    static void Show(int count) { Console.WriteLine(count); }

    static void Main() {
        var counter = new Counter();
        counter.Changed += Show;
        counter.Changed += count => Console.WriteLine(count * 2);
        counter.Raise();
        counter.Changed -= Show;
        counter.Raise();
    }
}

class Counter {
    int count;
    public event Action<int> Changed;
    public void Raise() { Changed(++count); }
}
