#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
using namespace std;

int say(int number) { cout << number; return number; }
struct Base { int first = say(1); Base() { cout << "base"; } };
struct Heir : Base { int second = say(2), skipped = say(0), area = second * skipped; Heir() : skipped(4) {} };
struct Listed { int a, b; Listed() : b(say(6)), a(say(5)) {} };
struct Loud { Loud() {} Loud(const Loud &) { cout << "copy "; } };
struct Scored { int score; string name; bool operator<(const Scored &other) const { return score < other.score; } };

map<int, int> table;
map<int, int>::iterator kept;
void add(int key) { table[key] = 0; }

int main() {
    Heir heir;
    Listed listed;
    cout << " " << heir.area << "\n";

    Loud one, row[2];
    auto other = one;
    for (Loud each : row) {}

    set<Scored> best{{1, "a"}, {1, "b"}};
    table[5] = 0;
    kept = table.begin();
    table[3] = 0;
    cout << best.size() << kept->first;
    auto found = table.find(5);
    add(1);
    cout << found->first << "\n";
    try { stoi("x"); } catch (out_of_range &) { cout << "range"; } catch (logic_error &) { cout << "logic\n"; }
}
