// expect error: `Thread` is not supported
public class Main {
    static class Worker extends Thread { public void run() { } }
    public static void main(String[] args) { new Worker().start(); }
}
