using System;
using System.Collections.Generic;

class Program {
    static void Main() {
        var counts = new SortedDictionary<string, int>();
        long seed = 1;
        for (int i = 0; i < 100000; i++) {
            string word = "";
            for (int k = 0; k < 4; k++) {
                seed = seed * 48271 % 2147483647;
                word += (char) ('a' + seed % 8);
            }
            if (counts.ContainsKey(word)) counts[word]++;
            else counts[word] = 1;
        }
        long total = 0;
        foreach (var entry in counts) total += entry.Value * (entry.Key[0] - 'a');
        Console.WriteLine(total);
    }
}
