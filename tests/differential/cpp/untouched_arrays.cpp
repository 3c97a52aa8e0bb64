#include <bits/stdc++.h>
using namespace std;

int a[600], grid[3][500];

int main() {
    a[5] = 1, a[400] = 2;
    cout << a[599] << a[400] << count(a, a + 600, 0) << " ";
    a[6] = 3;
    cout << accumulate(a, a + 600, 0) << " ";
    grid[1][20] = 4;
    memset(grid, 0, sizeof grid);
    vector<int> v(300, 7), w = v;
    w[299] = 1;
    v.push_back(2);
    cout << grid[1][20] << v[299] << v.back() << w[298] << w.back() << v.size() << "\n";
}
