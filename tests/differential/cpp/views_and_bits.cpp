#include <bitset>
#include <deque>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>
using namespace std;

struct Ball { int x, y; };
void bounce(Ball &ball, int by) { int old = ball.x; ball.x = ball.y + by; ball.y = old; }
vector<Ball> balls = {{1, 2}, {3, 4}};
void replace(Ball &ball) { balls[0] = {8, 9}; ball.x++; }

int main() {
    string text;
    for (int i = 0; i < 1000; i++) text += char('a' + i * i % 26);
    string_view view(text);
    view.remove_prefix(3);
    view.remove_suffix(5);
    string_view inner = view.substr(100, 600), last(text.data() + 990, 4);
    string own(inner);
    own[0] = '!';
    own += "?";
    cout << view.size() << view.front() << view.back() << inner.substr(590) << inner[0] << last << own.substr(0, 3) << own.size() << endl;
    text[0] = '#';
    cout << text.substr(0, 4) << (text < own) << (inner == string_view(text).substr(103, 600)) << endl;

    bitset<1000> sums;
    sums[0] = 1;
    for (int weight : {3, 50, 400, 700}) sums |= sums << weight;
    cout << sums.count() << sums[453] << sums[454] << (sums >> 700).count() << (~sums).count() << (sums & sums >> 3).count() << endl;
    sums ^= sums;
    cout << sums.any() << sums.none() << sums.flip().all() << sums.reset(7).count() << sums.reset().count() << sums.set().count() << endl;
    bitset<6> few(5);
    few <<= 1;
    few.flip(0);
    cout << few << ' ' << few.count() << endl;

    deque<int> line;
    for (int i = 0; i < 500; i++) line.push_back(i);
    line.erase(line.begin() + 250);
    for (int i = 0; i < 5; i++) {
        line.erase(line.begin() + 1, line.begin() + 3);
        line.insert(line.begin() + 2, 2, -i);
        line.insert(line.end() - 2, 1000 + i);
        line.erase(line.end() - 4);
    }
    for (int i = 0; i < 8; i++) cout << line[i] << ' ' << line[line.size() - 1 - i] << ' ';

    unsigned long long hash = 14695981039346656037ull;
    vector<unsigned long long> prefixes(4, hash);
    for (int i = 0; i < 1000; i++) hash = (hash ^ text[i]) * 1099511628211ull;
    for (int i = 1; i < 4; i++) prefixes[i] = prefixes[i - 1] * 131 - text[i];
    bounce(balls[1], 10);
    replace(balls[0]);
    cout << hash << ' ' << prefixes[3] << ' ' << balls[0].x << balls[1].x << balls[1].y << endl;
}
