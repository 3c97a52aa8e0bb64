#include <iostream>
#include <vector>
using namespace std;

struct Ball {
    int x, y, dx, dy;
};

void roll(Ball &ball) {
    ball.x += ball.dx;
    ball.y += ball.dy;
    if (ball.x < 0 || ball.x > 1000) ball.dx = -ball.dx;
    if (ball.y < 0 || ball.y > 1000) ball.dy = -ball.dy;
}

int main() {
    vector<Ball> balls;
    for (int i = 0; i < 1000; i++) balls.push_back({i, i * 7 % 1000, i % 9 - 4, i % 5 - 2});
    long long total = 0;
    for (int turn = 0; turn < 2500; turn++)
        for (int i = 0; i < balls.size(); i++) {
            roll(balls[i]);
            total += balls[i].x - balls[i].y;
        }
    cout << total << endl;
}
