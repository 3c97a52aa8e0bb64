int main() {
    int in = 1, out = 2, base = 3, final = 4, is = 5, ref = 6, record = 7, var[1] = {0};
    var[0] = 8;
    cout << in + out + base + final + is + ref + record + var[0] << endl; // expect: 36
}
