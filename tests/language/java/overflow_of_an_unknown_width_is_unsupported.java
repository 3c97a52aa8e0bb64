public class Main {
    static class Box<T> { T item; }
    public static void main(String[] args) {
        Box<Integer> box = new Box<>();
        box.item = 100000;
        int stored = box.item * box.item;
        System.out.println(stored + " " + box.item * 2); // expect: 1410065408 200000
        System.out.println(box.item * box.item); // expect error: overflows an `int`
    }
}
