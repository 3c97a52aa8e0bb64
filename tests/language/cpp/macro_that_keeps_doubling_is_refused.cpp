// given flags: --dialect cpp
#define A(x) x x x x x x x x
#define B(x) A(A(A(x)))
B(B(B(1)))
// expect error: the macros expand to more than
