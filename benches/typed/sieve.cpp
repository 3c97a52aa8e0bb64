#include <iostream>
using namespace std;

const int N = 5000000;
bool crossed[N + 1];

int main() {
    int count = 0;
    for (int i = 2; i <= N; i++) {
        if (crossed[i]) continue;
        count++;
        for (long long j = 1LL * i * i; j <= N; j += i) crossed[j] = true;
    }
    cout << count << endl;
}
