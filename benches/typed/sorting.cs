using System;
using System.Collections.Generic;

class Pupil {
    public int Mark, Number;
}

class Program {
    static void Main() {
        var pupils = new List<Pupil>();
        for (int i = 0; i < 100000; i++) pupils.Add(new Pupil { Mark = i * 7919 % 1009, Number = i });
        pupils.Sort((a, b) => a.Mark != b.Mark ? b.Mark - a.Mark : a.Number - b.Number);
        long total = 0;
        foreach (var pupil in pupils) total = (total * 31 + pupil.Number) % 1000000007;
        Console.WriteLine(total);
    }
}
