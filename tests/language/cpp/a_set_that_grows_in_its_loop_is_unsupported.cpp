set<int> numbers{1, 5};
for (int number : numbers) numbers.insert(3); // expect error: s.insert(…)` is not supported
