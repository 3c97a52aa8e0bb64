#include <algorithm>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int MOD = 1e9 + 7, N = 300;
int grid[N][N], limit = 5;
short narrow[1000];
bool seen[100000];
char marks[2][400];

struct Point {
    int x;
    double y;
    bool operator<(const Point &other) const { return x < other.x; }
};

Point shifted(Point point) {
    point.x++;
    return point;
}

double half(double number) { return number / 2; }
int cut(int number) { return number; }

void replace_whole(vector<int> &items, vector<int> &same) {
    same = vector<int>(N, 7);
    items[1] += items[0];
}

int main() {
    for (int i = 1; i < N; i++)
        for (int j = N - 1; j >= 1; j--) grid[i][j] = grid[i - 1][j - 1] + i * j;
    narrow[999] = 70000;
    seen[99999] = 5;
    marks[1][399] = 'a' + 2;
    grid[0][0] = 2147483647;
    grid[0][0] += 2.5 - 10;
    cout << grid[N - 1][N - 1] << ' ' << narrow[999] << ' ' << seen[99999] << seen[5] << marks[1][399] << grid[0][0] << endl;
    memset(grid, -1, sizeof grid);
    cout << grid[7][299] << endl;

    vector<double> reals(1000, 1);
    reals[999] = 3;
    vector<long long> longs;
    for (int i = 0; i < 50000; i++) longs.push_back(1LL * i * MOD);
    sort(longs.begin(), longs.end(), greater<long long>());
    longs.insert(longs.begin() + 1, -1);
    longs.pop_back();
    cout << reals[999] / 2 + reals[0] / 2 << ' ' << longs.front() << ' ' << longs[1] << ' ' << longs.back() << endl;

    vector<int> items(N), copy = items;
    replace_whole(items, items);
    cout << items[1] << copy[1] << ' ' << half(limit) << ' ' << cut(longs[0]) << endl;

    int rounds = 0;
    for (int i = 0; i <= limit; i++) limit = ++rounds < 3 ? 8 : 4;
    for (double x = 0.5; x < 3; x++) rounds += 10;
    for (char c = 'a'; c < 'e'; c++) rounds += c - 'a';
    cout << rounds << endl;

    vector<Point> points = {{3, 1}, {1, 2.5}, {2, 0}};
    Point first = points[0], next = shifted(first);
    first.y = 9;
    sort(points.begin(), points.end());
    cout << first.x << next.x << points[2].y << points[0].y << endl;

    map<string, int> words;
    map<pair<int, int>, int> cells;
    string word = "ab";
    pair<int, int> cell = {1, 2};
    words[word]++, cells[cell]++;
    word[0] = 'x', cell.first = 5;
    words[word] += 2, cells[cell] += 2;
    cout << words["ab"] << words["xb"] << cells[{1, 2}] << cells[{5, 2}] << endl;

    priority_queue<Point> waiting;
    for (int i = 0; i < 20; i++) waiting.push({i * 7 % 5, 1.0 * i});
    for (; !waiting.empty(); waiting.pop()) cout << waiting.top().y << ' ';
    vector<int> order = {1, 2, 2, 3};
    do cout << order[0] << order[3] << ' ';
    while (next_permutation(order.begin(), order.end()));
    cout << upper_bound(order.begin(), order.end(), 2) - lower_bound(order.begin(), order.end(), 2) << endl;

    unsigned long long hash = 14695981039346656037ULL;
    for (char letter : string("a match of three")) hash = (hash ^ letter) * 1099511628211ULL + (hash >> 40) - (hash << 3);
    cout << hash << ' ' << hash % MOD << ' ' << (long long) hash << ' ' << (int) hash << endl;
}
