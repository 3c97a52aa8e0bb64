using System;
enum Way { Up, Down }
class P { static void Main() { Console.WriteLine(Enum.Parse<>("up")); } } // expect error: `Enum.Parse` is not supported
