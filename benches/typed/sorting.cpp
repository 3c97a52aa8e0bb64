#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Pupil {
    int mark, number;
};

int main() {
    vector<Pupil> pupils;
    for (int i = 0; i < 100000; i++) pupils.push_back({i * 7919 % 1009, i});
    sort(pupils.begin(), pupils.end(), [](const Pupil &a, const Pupil &b) {
        return a.mark != b.mark ? a.mark > b.mark : a.number < b.number;
    });
    long long total = 0;
    for (const Pupil &pupil : pupils) total = (total * 31 + pupil.number) % 1000000007;
    cout << total << endl;
}
