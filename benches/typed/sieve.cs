using System;

class Program {
    const int N = 5000000;
    static bool[] crossed = new bool[N + 1];

    static void Main() {
        int count = 0;
        for (int i = 2; i <= N; i++) {
            if (crossed[i]) continue;
            count++;
            for (long j = 1L * i * i; j <= N; j += i) crossed[j] = true;
        }
        Console.WriteLine(count);
    }
}
