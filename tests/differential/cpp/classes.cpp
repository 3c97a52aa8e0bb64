#include <bits/stdc++.h>
using namespace std;
enum class Way { Up, Down };
struct Point {
    int x, y;
    Point(int x = 0, int y = 0) : x(x), y(y) {}
    Point operator+(const Point &o) const { return {x + o.x, y + o.y}; }
    Point &operator-=(const Point &o) { x -= o.x; y -= o.y; return *this; }
    bool operator<(const Point &o) const { return tie(y, x) < tie(o.y, o.x); }
    friend bool operator==(const Point &a, const Point &b) { return a.x == b.x && a.y == b.y; }
};
ostream &operator<<(ostream &out, const Point &p) { return out << '(' << p.x << ", " << p.y << ')'; }
istream &operator>>(istream &in, Point &p) { return in >> p.x >> p.y; }
struct Move { int score = -1; string dir; Point from; } best;
class Board {
    int width;
    vector<vector<int>> cells;
public:
    static int made;
    explicit Board(int width);
    Board() : Board(2) {}
    int &at(int x, int y) { return cells[x][y]; }
    int at(int x, int y) const { return cells[x][y]; }
    int &operator()(Point p) { return cells[p.x][p.y]; }
    vector<int> &operator[](int x) { return cells[x]; }
    int sum(int start = 0) const;
    int size() const { return width; }
};
int Board::made = 0;
Board::Board(int width) : width{width}, cells(width, vector<int>(width)) { made++; }
int Board::sum(int start) const { for (auto &row : cells) for (int v : row) start += v; return start; }
struct Shape { virtual int area() const = 0; virtual ~Shape() {} int twice() { return 2 * area(); } };
struct Square : public Shape { int side; Square(int s) : side(s) {} int area() const override { return side * side; } };
struct Farther { bool operator()(const Point &a, const Point &b) const { return a.x > b.x; } };
namespace util { int twice(int n) { return 2 * n; } double twice(double n) { return n + .5; } string twice(string s) { return s + s; } }
int main() {
    Point p, q{1, 2};
    cin >> p;
    Point r = p + q;
    r -= Point(1, 1);
    cout << r << (r == p) << (r < p) << endl;
    set<Point> points = {{2, 1}, {1, 2}, {2, 1}};
    vector<Point> list(points.begin(), points.end());
    list.push_back({0, 9});
    list.emplace_back(5, 0);
    sort(list.begin(), list.end());
    for (Point each : list) cout << each;
    priority_queue<Point, vector<Point>, Farther> near(list.begin(), list.end());
    cout << near.top() << endl;
    Move kept = best;
    best = {3, "up", {1, 1}};
    auto &[score, dir, from] = best;
    score++;
    cout << kept.score << best.score << dir << from << Move{7, "x"}.score << endl;
    Board board, copy = board;
    board.at(0, 1) = 3;
    board({1, 1}) += 4;
    board[1][0] = 1;
    swap(board.at(0, 1), board.at(0, 0));
    cout << board.sum() << copy.sum(5) << Board::made << board.size() << board[0][0] << endl;
    Shape *shape = new Square(3);
    auto owned = make_unique<Square>(2);
    Way way = Way::Down;
    cout << shape->twice() << owned->area() << (int)way << (way == Way::Up) << util::twice(2) << util::twice(2.0) << util::twice(string("a")) << endl;
    try { list.at(10); } catch (const out_of_range &) { cout << "outside "; }
    try { throw runtime_error("bad"); } catch (const exception &e) { cout << e.what(); }
    try { throw 5; } catch (int n) { cout << n << endl; }
}
