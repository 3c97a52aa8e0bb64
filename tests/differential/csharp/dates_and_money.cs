using System;

class Program {
    static void Main() {
        var start = DateTime.Parse("2020-01-31 14:07");
        Console.WriteLine($"{start} | {start:D} | {start.AddMonths(1):dd.MM.yy h:mm tt} | {start.DayOfWeek}");
        TimeSpan gap = new DateTime(2021, 1, 1) - start;
        Console.WriteLine($"{gap} {gap.Days} {TimeSpan.FromSeconds(3725).TotalMinutes} {gap > TimeSpan.Zero}");
        Console.WriteLine($"{1234.5:C} {-3.5m:C1}");
    }
}
