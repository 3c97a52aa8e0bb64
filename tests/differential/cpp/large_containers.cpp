// Containers long enough to be stored in their own ways: made when used, with a gap, or walked by their tree.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <list>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

struct Point {
    int x, y;
};

Point line[1000000], few[20000], grid[1000][1000], wiped[20000];
string names[50000];
vector<int> edges[200000];
pair<int, int> pairs[20000];

void arrays() {
    for (int i = 0; i < 30; i++) line[i] = {i * 7 % 30, i};
    line[40].x++;
    swap(line[1], line[50]);
    sort(line, line + 52, [](const Point &a, const Point &b) { return a.x != b.x ? a.x > b.x : a.y < b.y; });
    for (int i = 0; i < 60; i += 9) cout << line[i].x << ':' << line[i].y << ' ';
    Point *third = line + 300;
    third->y = 5;
    Point &far = line[400];
    far.x = 6;
    cout << line[300].y << line[301].y << line[400].x << line[401].x << '\n';

    grid[3][4].x = 1;
    names[100] += "a";
    edges[70].push_back(1);
    pairs[90].second = 2;
    cout << grid[3][4].x << grid[4][4].x << grid[3][5].x << names[100] << names[101] << edges[70].size()
         << edges[71].size() << pairs[90].second << pairs[91].second << '\n';

    int total = 0;
    for (Point &point : few) total += ++point.x;
    wiped[5].x = 3;
    memset(wiped, 0, sizeof wiped);
    wiped[19000].x = 4;
    cout << total << ' ' << wiped[5].x << wiped[19000].x << wiped[19001].x << '\n';
}

void linked() {
    list<int> items;
    for (int i = 0; i < 300; i++) items.push_back(i);
    int turn = 0;
    for (auto it = items.begin(); it != items.end(); turn++) {
        if (turn % 3 == 0) it = items.erase(it);
        else if (turn % 3 == 1) it = next(items.insert(it, -turn), 2);
        else *it++ += 1000;
    }
    items.insert(next(items.begin(), 20), 7);
    items.push_front(8);
    items.push_back(9);
    items.pop_front();
    list<int> copy = items;
    copy.pop_back();
    long long sum = 0;
    for (int item : items) sum = (sum * 31 + item) % 1000003;
    cout << items.size() << ' ' << items.back() << ' ' << copy.back() << ' ' << sum << '\n';
}

void ordered() {
    map<int, int> counts;
    multiset<int> all;
    long long sum = 0;
    for (int i = 0; i < 400; i++) {
        counts[i * 7919 % 1009] = i;
        all.insert(i * 31 % 50);
        int left = i % 23;
        for (auto &entry : counts) {
            sum = (sum * 31 + entry.first + entry.second++) % 1000003;
            if (left-- == 0) break;
        }
        for (int item : all) {
            sum = (sum * 7 + item) % 1000003;
            if (item > i % 5) break;
        }
    }
    cout << sum << '\n';
}

void searches() {
    vector<int> rising, even, out;
    for (int i = 0; i < 320; i++) rising.push_back(i / 2), even.push_back(2 * i);
    for (int wanted : {0, 31, 32, 159, 160}) cout << find(rising.begin(), rising.end(), wanted) - rising.begin() << ' ';
    cout << any_of(even.begin(), even.end(), [](int n) { return n > 600; })
         << all_of(even.begin(), even.end(), [](int n) { return n < 600; });
    set_difference(rising.begin(), rising.end(), even.begin(), even.end(), back_inserter(out));
    string text = "ab cd  ef", word;
    cout << ' ' << out.size() << ' ' << text.find_first_not_of(" ", 5) << text.find_last_of("cd") << ' ';
    stringstream words(text);
    while (words >> word) cout << word << '.';
    vector<int> order(40);
    for (int i = 0; i < 40; i++) order[i] = i < 5 ? i : 44 - i;
    cout << next_permutation(order.begin(), order.end()) << order[4] << order[5] << order[39] << ' ';
    vector<vector<int>> rows = {{1, 2}, {3}};
    swap(rows[0], rows[1]);
    rows[0].push_back(4);
    cout << rows[0].size() << rows[1].size() << rows[1][0] << '\n';
}

int main() {
    arrays();
    linked();
    ordered();
    searches();
}
