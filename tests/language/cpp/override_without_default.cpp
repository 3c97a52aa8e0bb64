// expect error: virtual f(x = 1), f(x)
struct Base { virtual int f(int x = 1) { return x; } };
struct Heir : Base { int f(int x) override { return 2 * x; } };
int main() { Heir heir; Base *base = &heir; return base->f(); }
