int main() {
    ofstream log("log.txt");
    cout << 1 << endl; // expect: 1
    log << 2; // expect error: real files are not supported
}
