// given flags: --dialect cpp
#ifdef LOCAL
int main() {}
// expect error: is never closed
