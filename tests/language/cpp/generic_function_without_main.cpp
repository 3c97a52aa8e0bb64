template <class T> T half(T unit) { T one = 1; return one / 2 * unit; }
void solve() { cout << half(3.0) << endl; }  // expect: 1.5
