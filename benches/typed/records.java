import java.util.*;

class Main {
    static class Ball {
        int x, y, dx, dy;

        Ball(int x, int y, int dx, int dy) { this.x = x; this.y = y; this.dx = dx; this.dy = dy; }

        void roll() {
            x += dx;
            y += dy;
            if (x < 0 || x > 1000) dx = -dx;
            if (y < 0 || y > 1000) dy = -dy;
        }
    }

    public static void main(String[] args) {
        Ball[] balls = new Ball[1000];
        for (int i = 0; i < 1000; i++) balls[i] = new Ball(i, i * 7 % 1000, i % 9 - 4, i % 5 - 2);
        long total = 0;
        for (int turn = 0; turn < 2500; turn++)
            for (int i = 0; i < balls.length; i++) {
                balls[i].roll();
                total += balls[i].x - balls[i].y;
            }
        System.out.println(total);
    }
}
