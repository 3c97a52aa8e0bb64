#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>
using namespace std;

struct Box {
    vector<int> items;
    string name;
    Box(vector<int> given, const string &title) : items(move(given)), name(move(title)) {}
};

int peek(vector<int> &&v) { return v.size(); }

int main() {
    vector<int> a = {1, 2, 3};
    cout << peek(move(a)) << a.size() << "\n";
    vector<int> b = move(a), c = b;
    c.push_back(4);
    a.push_back(9);
    cout << a.size() << b.size() << c.size() << "\n";
    vector<vector<int>> rows(1);
    rows[0] = std::move(c);
    rows.push_back(move(b));
    auto copy = rows[1];
    copy[0] = 7;
    cout << b.size() << c.size() << rows[0].size() << rows[1][0] << "\n";
    const vector<int> fixed = {5, 6};
    b = move(fixed);
    string label = "box", other = move(label), third = other;
    third += "es";
    Box box(b, other);
    cout << fixed.size() << "[" << label << "]" << other << third << box.name << box.items.size() << b.size() << "\n";
    map<string, int> m = {{"k", 1}}, n;
    n = move(m);
    m["j"]++;
    set<int> s = {3, 1}, t(move(s));
    cout << m.size() << n["k"] << *t.begin() << "\n";
}
