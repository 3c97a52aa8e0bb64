import java.math.BigInteger;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class TypesOfLambdasAndInterfaces {
    interface Operation { double apply(double a, double b); }
    interface Shape { int SIDE = 100000; float third(); int side(); }
    static class Sum implements Operation { public double apply(double a, double b) { return a + b; } }
    static class Square implements Shape {
        public float third() { return 1f / 3; }
        public int side() { return SIDE; }
    }
    abstract static class Base {
        Base() { show(); }
        abstract void show();
        abstract int size();
    }
    static class Heir extends Base {
        int size = 100000;
        void show() { System.out.println(size); }
        int size() { return size; }
    }
    static class Box<T> {
        T item;
        Box(T item) { this.item = item; }
    }

    record Step<D, V>(D distance, V vertex) {}

    static String kind(Object value) { return "object"; }
    static String kind(Shape value) { return "shape"; }
    static String kind(Square value) { return "square"; }
    static double run(Operation operation) { return operation.apply(1, 2); }

    public static void main(String[] args) {
        System.out.println(run((a, b) -> a / b) + " " + run(new Sum()));
        Shape shape = new Square();
        Base base = new Heir();
        System.out.println(shape.third() + " " + shape.side() * shape.side() + " " + base.size() * base.size());
        System.out.println(kind(shape) + " " + kind(new Square()) + " " + kind((Object) shape));
        DoubleUnaryOperator half = number -> number / 2;
        Function<Integer, Integer> square = number -> number * number;
        System.out.println(half.applyAsDouble(1) + " " + square.apply(100000));

        Map<String, Integer> totals = new TreeMap<>(Map.of("a", 2000000000, "b", 7));
        totals.merge("a", 2000000000, Integer::sum);
        totals.compute("b", (key, value) -> value * 1000000000);
        System.out.println(totals + " " + IntStream.rangeClosed(1, 20).reduce(1, (a, b) -> a * b));
        int[][] rows = {{2000000000, 1}, {-2000000000, 2}};
        Arrays.sort(rows, (a, b) -> a[0] - b[0]);
        PriorityQueue<Integer> queue = new PriorityQueue<>(List.of(100000, 5));
        queue.remove(5);
        System.out.println(rows[0][1] + " " + queue.peek() * queue.peek());
        List<Integer> numbers = new ArrayList<>(List.of(1, 5, 7));
        numbers.remove(new Box<>(1).item);
        List.of(5).forEach(numbers::remove);
        numbers.remove(numbers.stream().findFirst().get());
        System.out.println(numbers + " " + IntStream.range(0, 0).average().orElse(1) / 2);
        List.of(0.1f).forEach(System.out::println);
        System.out.println(Map.of("a", 0.1f) + String.format(" %s", 0.1f));

        Step<Long, Integer> step = new Step<>(2000000000L, 1);
        System.out.println(step.distance() + rows[0][1] * 1000000000);

        int least = Integer.MIN_VALUE;
        System.out.println(-least + " " + least / -1 + " " + Math.abs(least) + " " + Character.compare('a', 'd'));
        System.out.println(new Stack<Integer>().push(3) + " " + "abc".indexOf('a' + 1) + " " + BigInteger.TEN.equals(10));
        System.out.println(new StringBuilder("a").equals(new StringBuilder("a")) + " " + Set.of('a').contains("a"));
    }
}
