import java.util.*;

public class Main {
    interface Greeter { String greet(); default String loudly() { return greet() + "!"; } }
    static class Shelf implements Iterable<Integer> {
        int[] items = {1, 2};
        int count;
        { count = 2; }
        class Label { String text() { return count + "/" + Shelf.this.items[0]; } }
        public Iterator<Integer> iterator() {
            return new Iterator<Integer>() {
                int at = 0;
                public boolean hasNext() { return at < count; }
                public Integer next() { return items[at++]; }
            };
        }
    }
    static class Parent { String name = "parent"; String own() { return name; } }
    static class Child extends Parent { String name = "child"; String both() { return name + super.name; } }
    static class Late { static { System.out.println("late"); } static int use() { return 1; } }
    static class Door implements AutoCloseable { public void close() { System.out.println("closed"); } }

    public static void main(String[] args) {
        Shelf shelf = new Shelf();
        for (int item : shelf) System.out.println(item);
        System.out.println(shelf.new Label().text());
        int times = 3;
        Greeter greeter = new Greeter() { int half = times / 2; public String greet() { return half + " of " + times; } };
        System.out.println(greeter.loudly());
        Child child = new Child();
        System.out.println(child.own() + " " + child.both() + " " + ((Parent) child).name);
        System.out.println(Late.use());
        try (Door door = new Door()) { synchronized (door) { System.out.println("open"); } }
    }
}
