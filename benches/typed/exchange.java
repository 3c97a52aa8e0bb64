class Main {
    static void order(int[] items, int count) {
        for (int i = 0; i < count; i++)
            for (int j = 0; j + 1 < count - i; j++)
                if (items[j] > items[j + 1]) {
                    int kept = items[j];
                    items[j] = items[j + 1];
                    items[j + 1] = kept;
                }
    }

    public static void main(String[] args) {
        int[] items = new int[3500];
        for (int i = 0; i < 3500; i++) items[i] = i * 7919 % 10007;
        order(items, 3500);
        System.out.println(items[1000]);
    }
}
