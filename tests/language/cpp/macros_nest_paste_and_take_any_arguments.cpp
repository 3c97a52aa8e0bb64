#define REP(i, n) \
    for (int i = 0; i < (n); i++)
#define FOR REP
#define JOIN(a, b) a##b
#define SAY(...) printf(__VA_ARGS__)
#define total total
int main() {
    int total = 0, JOIN(x, 1) = 10;
    FOR(i, 4) total += i;
    SAY("%d %d\n", total, x1); // expect: 6 10
}
