object large = 1L;
Console.WriteLine(large is int); // expect error: `is` on a number stored as an object is not supported
