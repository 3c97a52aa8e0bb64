#include <bits/stdc++.h>
using namespace std;

int main() {
    set<int> s;
    map<int, int> m;
    multiset<int> bag;
    set<int, greater<int>> falling;
    priority_queue<int> heap;
    long long state = 1, sum = 0;
    for (int i = 0; i < 600; i++) {
        state = state * 48271 % 2147483647;
        int x = state % 150;
        if (state / 150 % 3) {
            s.insert(x), m[x] += i, bag.insert(x / 4), falling.insert(x), heap.push(x);
        } else {
            s.erase(x), falling.erase(x);
            if (m.find(x) != m.end()) m.erase(m.find(x));
            if (bag.count(x / 4)) bag.erase(bag.find(x / 4));
            if (!heap.empty()) sum += heap.top(), heap.pop();
        }
        if (s.lower_bound(x) != s.end()) sum += *s.lower_bound(x) + distance(s.begin(), s.upper_bound(x));
        if (!m.empty()) sum += m.begin()->second + prev(m.end())->first + *falling.begin();
        if (i % 200 == 0) for (int y : bag) sum += y * i;
        sum = sum * 3 % 1000003;
    }
    cout << sum << " " << s.size() << " " << bag.size() << " " << *bag.rbegin() << "\n";
}
