#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

namespace one { int level = 1; void say() { cout << "one"; } }
namespace two { int level = 2; void say() { cout << "two"; } }
int total = 1;
int reset() { total = 10; return 1; }
struct Padded { char mark; int count; double mean; };

int main() {
    one::say(), two::say();
    cout << one::level << two::level << "\n";
    total += reset();
    int total = 5, a = 10;
    a += a *= a -= 2;
    cout << total << " " << ::total << " " << a << "\n";
    cout << sizeof(Padded) << " " << sizeof(long double) << " " << sizeof(string) << "\n";
    vector<int> heap{3, 1, 4, 1, 5, 9, 2, 6};
    make_heap(heap.begin(), heap.end());
    pop_heap(heap.begin(), heap.end());
    heap.back() = 7;
    push_heap(heap.begin(), heap.end());
    for (int item : heap) cout << item;
    sort_heap(heap.begin(), heap.end());
    for (int item : heap) cout << item;
}
