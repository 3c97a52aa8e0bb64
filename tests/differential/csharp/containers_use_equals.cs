using System;
using System.Collections.Generic;
using System.Linq;

class Pupil {
    public int Id, Mark;
    public override bool Equals(object other) { return ((Pupil)other).Id == Id; }
    public override int GetHashCode() { return Id; }

    static void Main() {
        Pupil a = new Pupil { Id = 1, Mark = 4 }, b = new Pupil { Id = 1, Mark = 5 };
        Console.WriteLine($"{a == b} {new List<Pupil> { a }.Contains(b)} {new HashSet<Pupil> { a, b }.Count}");
        Console.WriteLine(@"a
=====
b" + new[] { a, b }.Distinct().Count());
    }
}
