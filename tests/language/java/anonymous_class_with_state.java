Runnable counter = new Runnable() {
    private int count;
    public void run() { System.out.println(++count); }
};
counter.run(); // expect: 1
counter.run(); // expect: 2
