struct Base { virtual void show(int x = 1) { cout << x; } };
struct Heir : Base { void show(int x = 2) { cout << x; } }; // expect error: is not supported
