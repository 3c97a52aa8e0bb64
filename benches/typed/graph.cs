using System;
using System.Collections.Generic;

class Program {
    static List<List<int>> edges = new List<List<int>>();

    static int Farthest(int start) {
        var steps = new int[edges.Count];
        for (int i = 0; i < steps.Length; i++) steps[i] = -1;
        var waiting = new Queue<int>();
        waiting.Enqueue(start);
        steps[start] = 0;
        int last = 0;
        while (waiting.Count > 0) {
            int from = waiting.Dequeue();
            last = steps[from];
            foreach (int to in edges[from])
                if (steps[to] == -1) {
                    steps[to] = last + 1;
                    waiting.Enqueue(to);
                }
        }
        return last;
    }

    static void Main() {
        int n = 10000, total = 0;
        for (int i = 0; i < n; i++) edges.Add(new List<int>());
        for (int i = 0; i < n; i++)
            for (int k = 1; k <= 4; k++) edges[i].Add((i * (k + 1) + k * k) % n);
        for (int start = 0; start < 50; start++) total += Farthest(start);
        Console.WriteLine(total);
    }
}
