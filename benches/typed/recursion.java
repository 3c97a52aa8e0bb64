class Main {
    static int n = 10, found = 0;
    static boolean[] column = new boolean[20], rising = new boolean[40], falling = new boolean[40];

    static void place(int row) {
        if (row == n) {
            found++;
            return;
        }
        for (int x = 0; x < n; x++) {
            if (column[x] || rising[row + x] || falling[row - x + n]) continue;
            column[x] = rising[row + x] = falling[row - x + n] = true;
            place(row + 1);
            column[x] = rising[row + x] = falling[row - x + n] = false;
        }
    }

    static int fib(int k) { return k < 2 ? k : fib(k - 1) + fib(k - 2); }

    public static void main(String[] args) {
        for (int round = 0; round < 5; round++) place(0);
        System.out.println(found + fib(32));
    }
}
