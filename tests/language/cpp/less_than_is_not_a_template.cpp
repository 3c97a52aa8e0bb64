int both(bool a, bool b) { return a && b; }
int main() {
    int a = 1, b = 2, c = 4, d = 3, list = 0;
    cout << both(a < b, c > d) << (a < c >> 1) << (list < a && c > d) << (c) - a << endl; // expect: 1113
}
