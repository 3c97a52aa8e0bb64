#include <iostream>
#include <string>
using namespace std;

struct Base { Base() { say(); } virtual void say() { cout << "base "; } };
struct Heir : Base { void say() { cout << "heir "; } };

int main() {
    Heir heir;
    heir.say();
    string word = "hello";
    cout << word.c_str() + 1 << R"(
=====
)";
}
