#include <iostream>
using namespace std;

struct Part {
    static int made;
    int number;
    Part() : number(++made) { cout << " +" << number; }
    Part(int number) : number(number) { cout << " given" << number; }
    Part(const Part &other) : number(other.number + 100) { cout << " copy"; }
    ~Part() { cout << " -" << number; }
};
int Part::made = 0;

struct Base {
    Base() { cout << " base"; }
    virtual ~Base() { cout << " ~base"; }
};
struct Whole : Base {
    Part first, second;
    Whole() : second(50) { cout << " whole"; }
    ~Whole() { cout << " ~whole"; }
};
struct Plain { ~Plain() { cout << " ~plain"; } };
struct Heir : Plain { ~Heir() { cout << " ~heir"; } };

Part global(9);
void take(Part part) { cout << " take"; }

int main() {
    { Whole whole; }
    Base *virtually = new Whole;
    delete virtually;
    Plain *plainly = new Heir;
    delete plainly;
    cout << "\n";
    Part row[2];
    Part *heap = new Part[2];
    delete[] heap;
    take(row[0]);
    for (int i = 0;; i++) {
        Part round(20 + i);
        if (i) break;
    }
    try { Part doomed(30); throw 1; } catch (int) { cout << " caught"; }
    cout << "\n";
}
