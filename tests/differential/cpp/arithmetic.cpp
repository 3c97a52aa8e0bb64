#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    cout << -7 / 2 << ' ' << -7 % 2 << ' ' << 7 / 2.0 << ' ' << (double)7 / 2 << ' ' << 1e9 << endl;
    int big = 1e9 + 7, cut = 3.99;
    ll wide = (ll)big * big;
    cout << big << " " << cut << " " << wide << " " << (ll)-1 << " " << 010 << " " << 0x1F << " " << 1'000 << "\n";
    bool flag = 5;
    cout << flag << (3 == 3 == 3) << (1 < 2 < 3) << !flag << (true + true) << (1 << 2 + 1) << (6 & 3 == 2) << "\n";
    char c = 'a' + 2;
    c++;
    cout << c << c + 1 << char(c + 1) << int('0') << (char)toupper(c) << '7' - '0' << "\n";
    unsigned u = -1;
    short s = 40000;
    cout << u << " " << s << " " << INT_MIN << " " << numeric_limits<int>::max() << " " << numeric_limits<ll>::min() << "\n";
    int a = 1, b = 2;
    a += b *= 3;
    a = a > 5 ? b > 5 ? 1 : 2 : 3;
    a ? b = 10 : b = 20;
    cout << a << b << (a++, b--) << a << -b << ~a << (a ^ b) << (not a or b) << "\n";
    cout << floor(2.5) / 4 << " " << pow(2, 10) << " " << sqrt(2) << " " << round(2.5) << " " << abs(-3) << " " << __gcd(12, 18) << "\n";
    cout << max({1, 5, 2}) << min(2, 3) << max<int>(1, 2) << static_cast<int>(2.9) << clamp(7, 0, 3) << "\n";
    int n = 7;
    n /= 2;
    n *= 1.5;
    cout << n << "\n";
}
