#include <iostream>
#include <queue>
#include <vector>
using namespace std;

vector<vector<int>> edges;

int farthest(int start) {
    vector<int> steps(edges.size(), -1);
    queue<int> waiting;
    waiting.push(start);
    steps[start] = 0;
    int last = 0;
    while (!waiting.empty()) {
        int from = waiting.front();
        waiting.pop();
        last = steps[from];
        for (int to : edges[from])
            if (steps[to] == -1) {
                steps[to] = last + 1;
                waiting.push(to);
            }
    }
    return last;
}

int main() {
    int n = 10000, total = 0;
    edges.resize(n);
    for (int i = 0; i < n; i++)
        for (int k = 1; k <= 4; k++) edges[i].push_back((i * (k + 1) + k * k) % n);
    for (int start = 0; start < 50; start++) total += farthest(start);
    cout << total << endl;
}
