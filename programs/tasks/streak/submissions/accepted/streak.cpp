#include <algorithm>
#include <iostream>

int main() {
    int count, before, best = 1, length = 1;
    std::cin >> count >> before;
    for (int day = 1; day < count; day++) {
        int after;
        std::cin >> after;
        length = after > before ? length + 1 : 1;
        best = std::max(best, length);
        before = after;
    }
    std::cout << best << "\n";
}
