#include <iostream>
using namespace std;

int n = 10, found = 0;
bool column[20], rising[40], falling[40];

void place(int row) {
    if (row == n) {
        found++;
        return;
    }
    for (int x = 0; x < n; x++) {
        if (column[x] || rising[row + x] || falling[row - x + n]) continue;
        column[x] = rising[row + x] = falling[row - x + n] = true;
        place(row + 1);
        column[x] = rising[row + x] = falling[row - x + n] = false;
    }
}

int fib(int k) { return k < 2 ? k : fib(k - 1) + fib(k - 2); }

int main() {
    for (int round = 0; round < 5; round++) place(0);
    cout << found + fib(32) << endl;
}
