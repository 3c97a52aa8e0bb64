// expect error: yield return
IEnumerable<int> Numbers() { try { yield return 1; } finally { Console.WriteLine("end"); } }
