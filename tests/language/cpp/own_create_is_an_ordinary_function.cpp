void create(int n) { cout << n << endl; } // expect: 3
int main() { create(3); }
