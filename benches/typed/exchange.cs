using System;

class Program {
    static void Order(int[] items, int count) {
        for (int i = 0; i < count; i++)
            for (int j = 0; j + 1 < count - i; j++)
                if (items[j] > items[j + 1]) (items[j], items[j + 1]) = (items[j + 1], items[j]);
    }

    static void Main() {
        var items = new int[3500];
        for (int i = 0; i < 3500; i++) items[i] = i * 7919 % 10007;
        Order(items, 3500);
        Console.WriteLine(items[1000]);
    }
}
