var marks = new List<int> { 5 };
Console.WriteLine(marks); // expect error: `ToString` is not supported
