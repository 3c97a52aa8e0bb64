int main() {
    cout << asinh(1); // expect error: `asinh` is not supported
}
