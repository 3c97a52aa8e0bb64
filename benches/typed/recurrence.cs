using System;

class Program {
    static void Main() {
        int n = 1500;
        string a = "", b = "";
        for (int i = 0; i < n; i++) {
            a += (char) ('a' + i * i % 7);
            b += (char) ('a' + i * 5 % 11);
        }
        var best = new int[n + 1, n + 1];
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (a[i - 1] == b[j - 1]) best[i, j] = best[i - 1, j - 1] + 1;
                else best[i, j] = Math.Max(best[i - 1, j], best[i, j - 1]);
        Console.WriteLine(best[n, n]);
    }
}
