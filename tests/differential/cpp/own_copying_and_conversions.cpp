#include <iostream>
using namespace std;

class Cell {
    int *value;
public:
    Cell(int first = 0) { value = new int(first); }
    Cell(const Cell &other) { value = new int(*other.value); }
    Cell &operator=(const Cell &other) { *value = *other.value; return *this; }
    ~Cell() { delete value; }
    Cell twin() { return *this; }
    void set(int next) { *value = next; }
    int get() const { return *value; }
};
struct Ratio {
    int top, bottom;
    operator double() const { return 1.0 * top / bottom; }
};
struct Flag {
    int raised;
    explicit operator bool() const { return raised; }
};

int main() {
    Cell a(1), b = a, c = a.twin(), d, row[2];
    b.set(2), c.set(3), row[0].set(5);
    d = a;
    d.set(4);
    cout << a.get() << b.get() << c.get() << d.get() << row[1].get() << "\n";
    Ratio half{1, 2};
    double number = half;
    cout << number << " " << half + 1 << " " << half << "\n";
    Flag down{0};
    cout << (down ? "up" : "down") << "\n";
}
