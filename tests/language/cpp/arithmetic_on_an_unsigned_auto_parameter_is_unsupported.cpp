int main() {
    auto minus = [](auto a, auto b) { return a - b; };
    cout << minus(1, 2) << endl; // expect: -1
    cout << minus(1u, 2u) << endl; // expect error: unsigned or float
}
