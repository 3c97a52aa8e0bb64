#include <array>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Box { vector<int> items; string name; array<int, 2> ends; int count; };
struct Owner { vector<int> items; Owner(vector<int> given) : items(move(given)) {} };
vector<int> kept{7};

vector<int> grown(vector<int> items) { items.push_back(1); return items; }
int looked(const vector<int> &items) { return items.size(); }
vector<int> global() { { vector<int> kept; } return kept; }

int main() {
    Box a{{1, 2, 3}, "box", {4, 5}, 6};
    Box b = move(a), c = b;
    c.items[0] = c.ends[0] = 0;
    cout << a.items.size() << a.ends[1] << a.count << b.items[0] << b.ends[0] << b.name << endl;
    vector<int> v{1, 2};
    cout << looked(move(v)) << v.size();
    vector<int> w = grown(move(v)), x = w;
    x[0] = 9;
    cout << v.size() << w.size() << w[0];
    Owner owner(move(w));
    auto both = make_pair(move(x), move(owner.items));
    auto other = both;
    other.first[0] = 3;
    cout << ' ' << w.size() << x.size() << owner.items.size() << both.first[0] << both.second.size() << endl;
    array<int, 2> first{1, 2}, second = move(first);
    second[0] = 5;
    cout << first[0] << global().size() << global().size() << endl;
}
