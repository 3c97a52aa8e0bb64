#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int n = 30000;
    vector<vector<pair<int, int>>> edges(n);
    for (int i = 0; i < n; i++)
        for (int k = 1; k <= 5; k++) edges[i].push_back({(i * (k + 1) + k * k) % n, (i + k) * 37 % 100 + 1});
    vector<long long> cost(n, 1e18);
    priority_queue<pair<long long, int>, vector<pair<long long, int>>, greater<pair<long long, int>>> waiting;
    cost[0] = 0;
    waiting.push({0, 0});
    while (!waiting.empty()) {
        auto [known, from] = waiting.top();
        waiting.pop();
        if (known > cost[from]) continue;
        for (auto &edge : edges[from])
            if (known + edge.second < cost[edge.first]) {
                cost[edge.first] = known + edge.second;
                waiting.push({cost[edge.first], edge.first});
            }
    }
    cout << cost[n - 1] + cost[n / 2] << endl;
}
