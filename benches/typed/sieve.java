class Main {
    static final int N = 5000000;
    static boolean[] crossed = new boolean[N + 1];

    public static void main(String[] args) {
        int count = 0;
        for (int i = 2; i <= N; i++) {
            if (crossed[i]) continue;
            count++;
            for (long j = 1L * i * i; j <= N; j += i) crossed[(int) j] = true;
        }
        System.out.println(count);
    }
}
