import java.awt.Point;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Classes {
    enum Plain { UP, DOWN }
    enum Way {
        UP(0, 1), LEFT(-1, 0);
        final int dx, dy;
        Way(int dx, int dy) { this.dx = dx; this.dy = dy; }
        static Way parse(String word) { return valueOf(word.toUpperCase()); }
    }
    record Move(int x, String dir, int score) {
        boolean good() { return score > 2; }
    }
    static class Cell implements Comparable<Cell> {
        private final int x, size;
        Cell(int x) { this(x, 1); }
        Cell(int x, int size) { this.x = x; this.size = size; }
        int size() { return size; }
        @Override public boolean equals(Object o) { if (!(o instanceof Cell other)) return false; return x == other.x; }
        @Override public int hashCode() { return Objects.hash(x); }
        @Override public int compareTo(Cell o) { return Integer.compare(x, o.x); }
        @Override public String toString() { return "c" + x; }
    }
    interface Rule { boolean holds(int n); }
    static abstract class Shape { abstract int area(); int twice() { return 2 * area(); } }
    static class Square extends Shape { int side; Square(int side) { super(); this.side = side; } int area() { return side * side; } }
    static int square(int n) { return n * n; }

    public static void main(String[] args) {
        for (Plain p : Plain.values()) switch (p) { case UP -> System.out.print(p + "!"); default -> System.out.print(p.name().toLowerCase() + p.ordinal()); }
        Way way = Way.parse("left");
        switch (way) { case LEFT: System.out.println(" " + way + way.dx + way.ordinal() + Way.values().length + (way == Way.UP)); }
        List<Move> moves = new ArrayList<>(List.of(new Move(1, "up", 3), new Move(0, "up", 5), new Move(2, "left", 5)));
        moves.sort(Comparator.comparingInt(Move::score).reversed().thenComparing(Move::dir));
        Move best = moves.stream().filter(Move::good).max(Comparator.comparingInt(m -> m.score())).orElse(null);
        System.out.println(best.x() + best.dir + best.equals(new Move(2, "left", 5)) + moves.stream().map(Move::dir).distinct().collect(Collectors.joining(",")));
        Set<Cell> cells = new HashSet<>(Arrays.asList(new Cell(2), new Cell(1), new Cell(2, 5)));
        List<Cell> sorted = new ArrayList<>(cells);
        Collections.sort(sorted);
        System.out.println(sorted + " " + sorted.get(0).size() + (new Cell(1) == new Cell(1)) + cells.contains(new Cell(1)));
        Collections.sort(sorted, new Comparator<Cell>() { public int compare(Cell a, Cell b) { return b.x - a.x; } });
        Set<Point> points = new HashSet<>();
        points.add(new Point(1, 2));
        Rule even = n -> n % 2 == 0;
        BiFunction<Integer, Integer, Integer> add = (a, b) -> a + b;
        System.out.println(sorted + "" + points.contains(new Point(1, 2)) + even.holds(4) + add.apply(1, 2) + new Square(3).twice());
        int[] squares = IntStream.rangeClosed(1, 4).map(Classes::square).filter(n -> n != 4).toArray();
        System.out.println(Arrays.stream(squares).sum() + " " + Arrays.stream(squares).max().getAsInt() + Arrays.stream(squares).boxed().collect(Collectors.toList()));
        int[][] table = {{1, 2}, {3}};
        int[][] copy = Arrays.stream(table).map(int[]::clone).toArray(int[][]::new);
        table[0][0] = 9;
        Arrays.stream(copy[0]).forEach(System.out::println);
    }
}
