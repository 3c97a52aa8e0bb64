int main() {
    int a = 2, b = 2, c = 2;
    cout << (a == b == c) << endl; // expect: 0
}
