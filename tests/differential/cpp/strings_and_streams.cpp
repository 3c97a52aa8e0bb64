#include <bits/stdc++.h>
using namespace std;
int main() {
    ios_base::sync_with_stdio(0); cin.tie(0);
    string line, word;
    getline(cin, line);
    istringstream in(line);
    int x, y;
    in >> x >> y >> word;
    cout << x + y << word << (in >> x ? "more" : "end") << '\n';
    char letter; double real; vector<int> v(2);
    cin >> letter >> real;
    for (auto &item : v) cin >> item;
    int sum = 0, n;
    while (cin >> n) sum += n;
    cout << letter << real << v[1] << sum << '\n';
    string s = word + "-" + to_string(12), t = s;
    t[0] = toupper(t[0]);
    t += '!';
    t.push_back('?');
    t.insert(1, "__");
    t.erase(0, 1);
    cout << s << ' ' << t << ' ' << s.substr(1, 3) << s.find('-') << (s.find("zz") == string::npos) << stoi("42abc") << s.back() << s.length() << '\n';
    reverse(s.begin(), s.end());
    transform(t.begin(), t.end(), t.begin(), ::toupper);
    cout << s << t << string(3, '*') << (s < t) << string(1, s[0]) + s[1] << '\n';
    cout << setw(5) << 42 << setfill('.') << left << setw(4) << "a" << fixed << setprecision(2) << 1.0 / 3 << boolalpha << true << '\n';
    stringstream parts("a,b,,c");
    while (getline(parts, word, ',')) cout << '[' << word << ']';
    ostringstream out;
    out << 1 << ' ' << 2.5;
    cerr << "not shown";
    cout << out.str() << endl;
}
