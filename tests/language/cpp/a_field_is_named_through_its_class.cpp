struct Base { int count = 4; };
struct Heir : Base {
    int next() { return ++Base::count; }
};
int main() {
    Heir heir;
    heir.next();
    cout << heir.count << endl; // expect: 5
}
