#include <algorithm>
#include <iostream>
using namespace std;

const int N = 220;
int dist[N][N];

int main() {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) dist[i][j] = i == j ? 0 : (i * 31 + j * 17) % 1000 + 1;
    for (int k = 0; k < N; k++)
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
                if (dist[i][k] + dist[k][j] < dist[i][j]) dist[i][j] = dist[i][k] + dist[k][j];
    long long total = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) total += dist[i][j];
    cout << total << endl;
}
