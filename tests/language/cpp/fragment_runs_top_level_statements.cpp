int twice(int n) { return 2 * n; }
int total = 0;
for (int i = 1; i <= 3; i++) total += twice(i);
cout << total << endl; // expect: 12
