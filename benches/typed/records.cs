using System;

class Ball {
    public int X, Y, Dx, Dy;

    public void Roll() {
        X += Dx;
        Y += Dy;
        if (X < 0 || X > 1000) Dx = -Dx;
        if (Y < 0 || Y > 1000) Dy = -Dy;
    }
}

class Program {
    static void Main() {
        var balls = new Ball[1000];
        for (int i = 0; i < 1000; i++) balls[i] = new Ball { X = i, Y = i * 7 % 1000, Dx = i % 9 - 4, Dy = i % 5 - 2 };
        long total = 0;
        for (int turn = 0; turn < 2500; turn++)
            for (int i = 0; i < balls.Length; i++) {
                balls[i].Roll();
                total += balls[i].X - balls[i].Y;
            }
        Console.WriteLine(total);
    }
}
