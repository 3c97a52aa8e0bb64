#include <set>
int get(int x, int y);
void set(int, int, int);
extern int size_x, size_y;
template <class... Results> void stop(Results... results);
int main() {
    std::set<int> seen = {1};
    std::vector<int> from = {4}, to = std::move(from);
    set(0, 0, to[0]);
    cout << get(0, 0) << get<1>(make_pair(1, 2)) << seen.size() << (size_x > 0) << endl; // expect: 4211
}
