#include <iostream>
#include <utility>
using namespace std;

void order(int items[], int count) {
    for (int i = 0; i < count; i++)
        for (int j = 0; j + 1 < count - i; j++)
            if (items[j] > items[j + 1]) swap(items[j], items[j + 1]);
}

int main() {
    int items[3500];
    for (int i = 0; i < 3500; i++) items[i] = i * 7919 % 10007;
    order(items, 3500);
    cout << items[1000] << endl;
}
