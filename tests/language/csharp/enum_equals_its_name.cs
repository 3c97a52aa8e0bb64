using System;
enum Colour { Red }
class Program {
    static void Main() {
        Console.WriteLine(Colour.Red.Equals(Colour.Red)); // expect: True
        Console.WriteLine(Colour.Red.Equals("Red")); // expect error: member of an enum
    }
}
