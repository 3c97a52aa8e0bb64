#include <iostream>

typedef double Real;
using Length = Real;
template <class T> struct Box { T value; T half() { return value / 2; } };

int main() {
    typedef unsigned char Byte;
    Box<Length> length;
    Box<Byte> byte;
    length.value = 1;
    byte.value = 300;
    std::cout << length.half() << " " << (int) byte.value << "\n";
}
