// given flags: --dialect cpp
int main() {
    int a = 7 / 2 // expect warning: is missing here
    a++
    cout << a << endl; // expect: 4
}
