#include <bits/stdc++.h>
using namespace std;
int a[1000][1000], b[1000][1000], c[1000][1000], d[1000][1000], e[1000][1000], f[1000][1000];
int main() {
    vector<vector<int>> table(1000, vector<int>(3000));
    table[999][2999] = f[999][999] = 1;
    cout << table[999][2999] + f[999][999] + a[5][5]; // expect: 2
}
