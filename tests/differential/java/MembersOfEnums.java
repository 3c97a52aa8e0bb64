import java.util.*;
import java.util.stream.*;

public class MembersOfEnums {
    enum Size { SMALL, MEDIUM, LARGE }
    enum Prize { LARGE, SMALL }
    enum Coin { TEN(10), FIVE(5); final int value; Coin(int value) { this.value = value; } }
    record Order(String name, Size size) {}

    static class Box<T> {
        T item;
        Box(T item) { this.item = item; }
        boolean holds(Object other) { return item.equals(other); }
        boolean is(T other) { return item == other; }
    }

    public static void main(String[] args) {
        List<Size> sizes = new ArrayList<>(List.of(Size.LARGE, Size.SMALL, Size.MEDIUM));
        Collections.sort(sizes);
        System.out.println(sizes + " " + Collections.max(sizes) + " " + Size.SMALL.compareTo(Size.LARGE));
        List<Order> orders = new ArrayList<>(List.of(new Order("a", Size.LARGE), new Order("b", Size.SMALL)));
        orders.sort(Comparator.comparing(Order::size));
        Map<Size, Integer> counts = new EnumMap<>(Size.class);
        counts.put(Size.LARGE, 1);
        counts.put(Size.SMALL, 2);
        System.out.println(orders + " " + counts + " " + new TreeSet<>(sizes));
        Stream.of(Prize.values()).forEach(prize -> System.out.println(prize.ordinal()));

        Size small = Size.valueOf("SMALL");
        System.out.println(Objects.equals(small, "SMALL") + " " + "SMALL".equals(small) + " " + small.equals(Prize.SMALL));
        for (String name : List.of(small.name(), small.toString(), "" + small, String.valueOf(small), String.format("%s", small)))
            System.out.println(name.equals("SMALL"));
        Box<Object> box = new Box<>(small);
        System.out.println(box.holds("SMALL") + " " + box.holds(Size.SMALL) + " " + box.is(Prize.SMALL));
        for (Object item : new LinkedHashSet<Object>(List.of(small, Prize.SMALL, "SMALL", Size.values()[0])))
            System.out.println((item instanceof String) + " " + (item instanceof Size));
        try { Coin.valueOf("ONE"); } catch (IllegalArgumentException error) { System.out.println("no such coin"); }
    }
}
