class Main {
    public static void main(String[] args) {
        int inside = 0;
        double length = 0;
        for (int row = 0; row < 400; row++)
            for (int column = 0; column < 400; column++) {
                double a = column / 160.0 - 2, b = row / 200.0 - 1, x = 0, y = 0;
                int turn = 0;
                while (turn < 100 && x * x + y * y <= 4) {
                    double next = x * x - y * y + a;
                    y = 2 * x * y + b;
                    x = next;
                    turn++;
                }
                if (turn == 100) inside++;
                length += Math.sqrt(a * a + b * b);
            }
        System.out.println(inside + (int) length);
    }
}
