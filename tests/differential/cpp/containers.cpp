#include <bits/stdc++.h>
using namespace std;
#define all(v) (v).begin(), (v).end()
#define F first
using pii = pair<int, int>;
template <typename T> void show(const T &items) { for (const auto &item : items) cout << item << ' '; cout << '\n'; }
int main() {
    vector<vector<int>> a(2, vector<int>(3, 1)), b = a;
    b[0][0] = 5;
    a.back().back()++;
    a.at(0).at(1) = 4;
    show(a[0]); show(a[1]); show(b[0]);
    cout << (a == b) << (a < b) << '\n';
    swap(a, b);
    vector<int> v{3, 1, 2}, zeros(2), copy(all(v));
    v.insert(v.begin() + 1, 9);
    v.insert(v.end(), all(zeros));
    v.erase(v.begin());
    v.resize(7, 4);
    for (int &item : v) item *= 2;
    for (auto item : v) item = 0;
    show(v); show(copy); show(a[0]);
    set<pii> seen;
    cout << seen.insert({2, 1}).second << seen.insert({2, 1}).second << seen.emplace(1, 5).second << seen.count({1, 5})
         << (seen.find({7, 7}) == seen.end()) << seen.begin()->F << seen.rbegin()->first << '\n';
    for (auto [x, y] : seen) cout << x << y << ' ';
    map<string, pii> step = {{"up", {0, 1}}, {"left", {-1, 0}}};
    auto [dx, dy] = step["left"];
    map<int, vector<int>> groups;
    groups[3].push_back(1);
    groups[1].push_back(2);
    map<char, int> counts;
    for (char c : string("hello")) counts[c]++;
    for (auto &[letter, count] : counts) count *= 2;
    for (auto it = counts.begin(); it != counts.end();) it = it->first == 'h' ? counts.erase(it) : next(it);
    for (auto &entry : counts) cout << entry.first << entry.second;
    cout << dx << dy << groups.begin()->second[0] << step.at("up").second << step.count("no") << '\n';
    stack<int> s; queue<pii> q; deque<int> d = {1, 2};
    s.push(1); s.push(2); s.pop(); s.top() += 5;
    q.push({1, 2}); q.emplace(3, 4); q.pop();
    d.push_front(0); d.pop_back();
    cout << s.top() << q.front().second << d[0] << d.back() << q.size() << s.empty() << '\n';
    priority_queue<pii> most;
    priority_queue<int, vector<int>, greater<int>> least;
    for (int n : {3, 9, 1}) most.push({n, -n}), least.push(n);
    most.pop();
    cout << most.top().second << least.top() << least.size() << '\n';
    multiset<int> bag = {3, 1, 3};
    bag.insert(2);
    bag.erase(bag.find(3));
    set<int, greater<int>> down(all(v));
    show(bag); show(down);
    array<array<int, 2>, 2> grid{}, kept = grid;
    grid[1].fill(3);
    array<pii, 2> ways = {{{0, 1}, {1, 0}}};
    tuple<int, string, char> t = make_tuple(1, "x", 'c');
    int first; char last;
    tie(first, ignore, last) = t;
    get<0>(t)++;
    cout << grid[1][1] << kept[1][1] << ways[1].F << get<0>(t) << get<1>(t) << first << last << (tie(first, dx) < tie(first, dy)) << '\n';
    bitset<8> bits;
    bits[2] = 1; bits.set(3);
    optional<pii> best;
    if (!best) best = {4, 5};
    cout << bits.count() << best->first << (*best).second << best.has_value() << '\n';
}
