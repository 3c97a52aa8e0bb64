using System.Collections.Generic;
class Program {
    static void Main() {
        var ages = new Dictionary<string, int> { { "a", 1 }, { "b", 2 } };
        try { foreach (var name in ages.Keys) ages[name] = 5; } catch { } // expect error: during a loop over it
    }
}
