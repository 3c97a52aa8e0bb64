var seen = new HashSet<string>(new[] { "a" }, StringComparer.OrdinalIgnoreCase); // expect error: comparer
