// given input: 3 up
int main() {
    int x;
    string dir;
    read(x, dir);
    cout << x / 2 << dir << endl; // expect: 1up
}
