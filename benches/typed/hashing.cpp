#include <iostream>
#include <string>
using namespace std;

int main() {
    string text;
    for (int i = 0; i < 5000; i++) text += char('a' + i * i % 26);
    unsigned long long total = 0;
    for (int turn = 0; turn < 1000; turn++) {
        unsigned long long hash = turn;
        for (int i = 0; i < text.size(); i++) hash = hash * 1000003 + text[i];
        total ^= hash >> 7;
    }
    cout << total << endl;
}
