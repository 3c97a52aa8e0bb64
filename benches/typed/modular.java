class Main {
    static final long MOD = 1000000007;

    static long power(long base, long exponent) {
        long result = 1;
        while (exponent > 0) {
            if ((exponent & 1) == 1) result = result * base % MOD;
            base = base * base % MOD;
            exponent >>= 1;
        }
        return result;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 1; i <= 150000; i++) total = (total + power(i, MOD - 2)) % MOD;
        System.out.println(total);
    }
}
