Runnable counter = new Runnable() { // expect error: is not supported
    private int count;
    public void run() { count++; }
};
