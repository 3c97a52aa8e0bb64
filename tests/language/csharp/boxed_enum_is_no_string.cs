using System;
enum Colour { Red }
class Program {
    static void Main() {
        object word = "word", colour = Colour.Red;
        Console.WriteLine(word is string); // expect: True
        Console.WriteLine(colour is string); // expect error: member of an enum
    }
}
