object a = 1, b = 1;
Console.WriteLine(a == b); // expect error: `==` on two boxed numbers
