#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Pupil {
    string name;
    int mark;
    double time;
    char group;
    bool operator<(const Pupil &other) const { return mark == other.mark ? name < other.name : mark > other.mark; }
};
int weights[200], calls;
int far(const Pupil &pupil) { return abs(pupil.mark * 3 - 10); }

template <class Less> void show(vector<Pupil> pupils, Less less) {
    stable_sort(pupils.begin(), pupils.end(), less);
    long long sum = 0;
    for (const Pupil &pupil : pupils) sum = (sum * 31 + stoi(pupil.name)) % 1000003;
    cout << sum << ' ';
}

int main() {
    vector<Pupil> all;
    for (int i = 0; i < 200; i++) {
        all.push_back({to_string(i * 77 % 200), i * i % 7 - 2, (i * 13 % 11 - 5) / 4.0, char('a' + i % 5)});
        weights[i] = i * 37 % 9;
    }
    show(all, [](const Pupil &a, const Pupil &b) { return a < b; });
    show(all, [](Pupil a, Pupil b) { return a.time > b.time || (a.time == b.time && a.group < b.group); });
    show(all, [](const Pupil &a, const Pupil &b) { return far(a) < far(b); });
    show(all, [](const Pupil &a, const Pupil &b) { return weights[a.mark + 2] - weights[b.mark + 2] > 0; });
    show(all, [](const Pupil &a, const Pupil &b) { return a.mark % 3 < b.mark % 3; });
    show(all, [](const Pupil &a, const Pupil &b) { return int(a.time) < int(b.time); });
    show(all, [](const Pupil &a, const Pupil &b) { return a.name.size() < b.name.size(); });
    show(all, [](const Pupil &a, const Pupil &b) { return a.mark != b.mark ? a.mark < b.mark : a.mark < 1 ? a.time < b.time : a.time > b.time; });
    show(all, [](const Pupil &a, const Pupil &b) { calls++; return a.group > b.group; });
    stable_sort(all.begin(), all.end());
    cout << (calls > 0) << ' ' << all[0].name << ' ' << all[100].name << endl;
}
