using System;

class Program {
    static int n = 10, found = 0;
    static bool[] column = new bool[20], rising = new bool[40], falling = new bool[40];

    static void Place(int row) {
        if (row == n) {
            found++;
            return;
        }
        for (int x = 0; x < n; x++) {
            if (column[x] || rising[row + x] || falling[row - x + n]) continue;
            column[x] = rising[row + x] = falling[row - x + n] = true;
            Place(row + 1);
            column[x] = rising[row + x] = falling[row - x + n] = false;
        }
    }

    static int Fib(int k) { return k < 2 ? k : Fib(k - 1) + Fib(k - 2); }

    static void Main() {
        for (int round = 0; round < 5; round++) Place(0);
        Console.WriteLine(found + Fib(32));
    }
}
