#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <vector>
using namespace std;

struct Base { virtual char name() { return 'B'; } };
struct Heir : Base { char name() override { return 'H'; } };
char copied(Base base) { return base.name(); }

struct Chain {
    Chain* next = nullptr;
    void drop() { while (next) { Chain* first = next; next = first->next; delete first; } }
    ~Chain() { drop(); }
};

struct Price { double amount; };
ostream& operator<<(ostream& out, const Price& price) { return out << price.amount; }
void raise(int& number) { number++; }
int total;

int main() {
    Price* prices = new Price[2];
    prices->amount = 1.5;
    int order[] = {1, 2, 0};
    swap(order[0], order[2]);
    swap(order[1], order[order[1]]);
    raise(total);
    raise(order[0]);
    cout << fixed << prices[0] << " " << order[0] << order[1] << order[2] << total << "\n";

    Heir heir;
    Base copy = heir, &same = heir;
    Chain chain;
    cout << copy.name() << copied(heir) << same.name() << "\n";

    bitset<6> bits(5), other = 48;
    bits.flip(1);
    cout << bits << " " << other.to_ulong() << " " << sizeof("abc") << sizeof(1.0f) << "\n";

    char line[] = "one, two";
    for (char* word = strtok(line, ", "); word; word = strtok(nullptr, ", ")) cout << word << "|";
    int* cells = (int*) malloc(sizeof(int));
    cells[0] = 4;
    cells = (int*) realloc(cells, 2 * sizeof(int));
    cells[1] = 5;
    vector<int> row = {cells[1], 1, cells[0]};
    auto ends = minmax_element(row.begin(), row.end());
    std::copy(row.begin(), row.end(), ostream_iterator<int>(cout, ";"));
    cout << *ends.first << *ends.second << "\n";

    try { throw 7; } catch (const char*) { cout << "text"; } catch (int code) { cout << code; } catch (...) { cout << "other"; }
    try { throw invalid_argument("bad"); } catch (const runtime_error&) { cout << "runtime"; } catch (const logic_error& error) { cout << error.what(); }
    cout << "\n";
}
