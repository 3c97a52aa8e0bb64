public class Main {
    int score = 3;

    class Reader {
        int read() { return score; } // expect error: `Outer.this.score` is not supported
    }

    int show() { return new Reader().read(); }

    public static void main(String[] args) { new Main().show(); }
}
