using System;

class Program {
    const long Mod = 1000000007;

    static long Power(long number, long exponent) {
        long result = 1;
        while (exponent > 0) {
            if ((exponent & 1) == 1) result = result * number % Mod;
            number = number * number % Mod;
            exponent >>= 1;
        }
        return result;
    }

    static void Main() {
        long total = 0;
        for (int i = 1; i <= 150000; i++) total = (total + Power(i, Mod - 2)) % Mod;
        Console.WriteLine(total);
    }
}
