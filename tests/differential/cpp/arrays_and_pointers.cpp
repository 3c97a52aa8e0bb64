#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
const int N = 4;
typedef int Board[N][N];
int a[N][N], b[N][N];
bool used[N + 1][N + 1];
int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}};
int flat[2][2] = {1, 2, 3};
void mark(int table[][N], int x) { table[x][x] = 7; }
void clear(Board table) { table[0][0] = -5; }
void bump(int *p, int &r) { ++*p; (*p)++; r += 10; }
int total(const int *from, int count) { int sum = 0; while (count--) sum += *from++; return sum; }
int &cell(int x, int y) { return a[x][y]; }
int counter() { static int calls = 0; return ++calls; }
int main() {
    mark(a, 1);
    memcpy(b, a, sizeof(a));
    memset(a, -1, sizeof a);
    clear(b);
    printf("%d %d %d %d\n", a[3][3], b[1][1], b[0][0], (int)(sizeof(steps) / sizeof(steps[0])));
    memset(used, true, sizeof(used));
    memset(a, 0x3f, sizeof(a[0]));
    printf("%d %d %d %d %d\n", used[4][4], a[0][3], a[1][0], flat[1][0], flat[1][1]);
    int x = 1, y = 2, row[5] = {5, 3, 1}, n = 3;
    bump(&x, y);
    bump(&row[3], row[4]);
    std::sort(row, row + 5);
    printf("%d %d %d %d %d\n", x, y, row[0], total(row + 1, 4), *std::max_element(row, row + 5));
    int sized[n][n + 1];
    std::fill(&sized[0][0], &sized[0][0] + n * (n + 1), 9);
    cell(2, 2) = sized[2][3];
    cell(2, 2)++;
    int **table = new int *[n];
    for (int i = 0; i < n; i++) table[i] = new int[n]();
    table[1][2] = 4;
    int *heap = (int *)malloc(n * sizeof(int));
    heap[2] = 6;
    int &alias = heap[2];
    alias *= 2;
    printf("%d %d %d %d\n", cell(2, 2), table[1][2] + table[0][0], heap[2], memcmp(a, b, sizeof a) != 0);
    free(heap);
    delete[] table;
    counter();
    printf("%d %5.2f|%-3d|%03d %lld %c %%\n", counter(), 3.14159, 4, 5, 1LL << 40, 65);
}
