#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    vector<int> order(40);
    iota(order.begin(), order.end(), 0);
    swap(order[0], order[1]);
    prev_permutation(order.begin(), order.end());
    cout << order[0] << " " << order[1] << " " << order[39] << "\n";
    for (int at : {1, 63, 64, 65, 318, 319, 320, 399}) {
        vector<int> a(400);
        iota(a.begin(), a.end(), 0);
        vector<int> b = a;
        cout << is_sorted(a.begin(), a.end()) << equal(a.begin(), a.end(), b.begin());
        b[at] = b[at - 1];
        cout << equal(a.begin(), a.end(), b.begin()) << " " << adjacent_find(b.begin(), b.end()) - b.begin() << " ";
        b[at]--;
        cout << is_sorted(b.begin(), b.end()) << "\n";
    }
}
