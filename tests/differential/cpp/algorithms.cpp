#include <bits/stdc++.h>
using namespace std;
void show(vector<int> v) { for (size_t i = 0; i < v.size(); i++) cout << v[i] << " \n"[i + 1 == v.size()]; }
bool byLast(int a, int b) { return a % 10 < b % 10; }
int main() {
    vector<int> v = {5, 0, 13, 0, 21, 5};
    stable_partition(v.begin(), v.end(), [](int x) { return x != 0; }); show(v);
    sort(v.rbegin(), v.rend()); show(v);
    stable_sort(v.begin(), v.end(), byLast); show(v);
    sort(v.begin(), v.end(), greater<int>());
    v.erase(unique(v.begin(), v.end()), v.end()); show(v);
    v.erase(remove(v.begin(), v.end(), 0), v.end());
    reverse(begin(v), end(v)); show(v);
    cout << lower_bound(v.begin(), v.end(), 13) - v.begin() << binary_search(v.begin(), v.end(), 6)
         << accumulate(v.begin(), v.end(), 0) << count_if(v.begin(), v.end(), [](int x) { return x > 5; })
         << (find(v.begin(), v.end(), 7) == v.end()) << *min_element(v.begin(), v.end(), byLast)
         << max(12, 21, byLast) << '\n';
    vector<int> w(3), out;
    iota(w.begin(), w.end(), 1);
    do out.push_back(w[0] * 100 + w[1] * 10 + w[2]); while (next_permutation(w.begin(), w.end()));
    show(out);
    copy_if(out.begin(), out.end(), back_inserter(w), [](int x) { return x > 300; });
    rotate(w.begin(), w.begin() + 1, w.end());
    transform(w.begin(), w.end(), w.begin(), [](int x) { return x + 1; });
    for_each(w.begin(), w.end(), [](int &x) { x *= 2; });
    fill(remove_if(w.begin(), w.end(), [](int x) { return x > 100; }), w.end(), 0); show(w);
    for (auto it = w.rbegin(); it != w.rend(); ++it) *it += it - w.rbegin();
    show(vector<int>(w.rbegin(), w.rend()));
    int base = 1;
    auto byValue = [=](int x) { return x + base; };
    auto byReference = [&](int &x) { x += base; };
    base = 10;
    int n = 0;
    byReference(n);
    function<int(int)> factorial = [&](int k) -> int { return k ? k * factorial(k - 1) : 1; };
    auto fib = [](auto &&self, int k) -> int { return k < 2 ? k : self(self, k - 1) + self(self, k - 2); };
    cout << byValue(1) << ' ' << n << ' ' << factorial(5) << ' ' << fib(fib, 10) << '\n';
}
