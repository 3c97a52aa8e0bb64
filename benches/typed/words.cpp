#include <iostream>
#include <map>
#include <string>
using namespace std;

int main() {
    map<string, int> counts;
    long long seed = 1;
    for (int i = 0; i < 100000; i++) {
        string word;
        for (int k = 0; k < 4; k++) {
            seed = seed * 48271 % 2147483647;
            word += char('a' + seed % 8);
        }
        counts[word]++;
    }
    long long total = 0;
    for (auto &entry : counts) total += entry.second * (entry.first[0] - 'a');
    cout << total << endl;
}
