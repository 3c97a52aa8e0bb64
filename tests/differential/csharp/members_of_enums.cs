using System;
using System.Collections.Generic;
using System.Linq;

enum Size { Small, Medium, Large }
enum Prize { Large = 1 << 3, Small = 2, Both = Large | Small }

class Robot {
    public Size Size;
    public Prize Prize;
    public bool Shrinks() { Size = (Size)0; return Size == Size.Small; }
}

class Program {
    static void Main() {
        var sizes = new List<Size> { Size.Large, Size.Small, Size.Medium };
        sizes.Sort();
        Console.WriteLine(string.Join(",", sizes) + " " + sizes.Max() + " " + sizes.OrderByDescending(size => size).First());
        foreach (Prize prize in Enum.GetValues(typeof(Prize))) Console.WriteLine($"{prize} {prize:D} {Convert.ToInt32(prize)}");
        var robot = new Robot();
        int steps = 2;
        Console.WriteLine(robot.Size++ + " " + robot.Size + " " + robot.Prize + " " + (Size.Small + steps) + " " + (Size.Large - Size.Small));
        robot.Size += 2;
        Console.WriteLine(robot.Size + " " + (robot.Size - 1) + " " + Prize.Both.HasFlag(Prize.Small) + " " + robot.Shrinks());

        Console.WriteLine(object.Equals(Size.Small, "Small") + " " + Size.Small.Equals(Prize.Small));
        foreach (var name in new[] { Size.Small.ToString(), $"{Size.Small}", "" + Size.Small, Enum.GetNames(typeof(Size))[0] })
            Console.WriteLine(name.Equals("Small"));
        foreach (var item in new List<object> { Size.Small, Prize.Small, "Small", (Size)0 }.Distinct())
            Console.WriteLine((item is string) + " " + (item is Size) + " " + item.GetType().Name);
    }
}
