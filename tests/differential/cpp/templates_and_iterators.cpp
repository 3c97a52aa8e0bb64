#include <bitset>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>
using namespace std;

template <class T> struct Cell { T value; };

template <class T> struct Series {
    vector<Cell<T>> cells;
    void add(T value);
    T mean() {
        T sum = 0;
        for (auto &cell : cells) sum += cell.value;
        return sum / cells.size();
    }
};

template <class T> void Series<T>::add(T value) { cells.push_back({value}); }

int main() {
    Series<double> series;
    series.add(1);
    series.add(2);
    cout << series.mean() << "\n";

    set<int> numbers{1, 5, 7};
    auto five = numbers.find(5);
    numbers.insert(2);
    numbers.erase(1);
    numbers.insert(0);
    cout << *five << "\n";
    for (auto at = numbers.begin(); at != numbers.end();) {
        if (*at % 2) numbers.erase(*at++); else cout << *at++;
    }
    map<int, string> names{{5, "five"}};
    auto named = names.find(5);
    names[1] = "one";
    cout << " " << named->second << names.size() << "\n";

    bitset<4> bits(15);
    bits = 2;
    cout << bits.to_string() << "\n";
}
