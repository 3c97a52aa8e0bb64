#include <iostream>
using namespace std;

const long long MOD = 1000000007;

long long power(long long base, long long exponent) {
    long long result = 1;
    while (exponent > 0) {
        if (exponent & 1) result = result * base % MOD;
        base = base * base % MOD;
        exponent >>= 1;
    }
    return result;
}

int main() {
    long long total = 0;
    for (int i = 1; i <= 150000; i++) total = (total + power(i, MOD - 2)) % MOD;
    cout << total << endl;
}
