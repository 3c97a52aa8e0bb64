#include <iostream>
int main() {
    int *a = new int[]{4, 5};
    std::cout << a[1] << std::endl; // expect: 5
}
