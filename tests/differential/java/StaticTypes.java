import java.math.BigInteger;
import java.text.DecimalFormat;
import java.util.*;

public class StaticTypes {
    static class Animal {
        String meet(Animal other) { return "animal meets animal"; }
    }
    static class Dog extends Animal {
        String meet(Dog other) { return "dog meets dog"; }
    }
    static class Size {
        String unit;
        Size(int value) { unit = "int"; }
        Size(long value) { unit = "long"; }
    }
    static String kind(long value) { return "long"; }
    static String kind(double value) { return "double"; }
    static String kind(Object value) { return "object"; }

    public static void main(String[] args) {
        int most = Integer.MAX_VALUE;
        most++;
        float tenth = 0.1f;
        System.out.println(most + " " + (most - 1) / 2 + " " + (int) 1e12 + " " + (1 << 35) + " " + (-8L >>> 60));
        System.out.println(tenth * 3 + " " + (tenth + 0.2) + " " + 1e7 + " " + 0.0001 + " " + Math.max(1, 0.5) / 2);
        System.out.println(Arrays.toString(new float[] {0.1f, 2}) + (true ? 1 : 2.0) + (false ? 'a' : 98));
        Animal pet = new Dog();
        System.out.println(pet.meet(new Dog()) + ", " + new Dog().meet(new Dog()) + ", " + new Dog().meet(pet));
        System.out.println(kind(1) + kind(1f) + kind("x") + new Size(1).unit + new Size(1L).unit);

        List<Integer> cards = new ArrayList<>(List.of(5, 2, 0, 1));
        cards.remove(cards.get(1));
        cards.remove(1);
        Queue<Integer> line = new LinkedList<>(List.of(3, 0));
        line.remove(0);
        System.out.println(cards + " " + line + " " + ("ab" == "a" + "b") + " " + (new String("ab") == "ab"));
        Map<String, Integer> lengths = new HashMap<>();
        for (String word : "the quick brown fox jumps over a lazy dog and runs far away home now".split(" ")) {
            lengths.put(word, word.length());
        }
        System.out.println(lengths + " " + lengths.keySet() + " " + new HashSet<>(List.of(100, 3, 17, 1)) + "ab".hashCode());
        for (Map.Entry<String, Integer> entry : lengths.entrySet()) System.out.print(entry.getValue());

        System.out.printf("%n%.2f %.0f %,d %08.3f %-4s| %2$s %x %e %b %.1f%n", 2.675, 0.5, 1234567, -1.5, "a", -1, 12345.678, 1 > 0, 0.0 / 0);
        System.out.println(new DecimalFormat("#.##").format(0.125) + " " + new DecimalFormat("#,##0.00").format(1234.5)
            + " " + new DecimalFormat("#.00").format(0.5));
        BigInteger power = BigInteger.valueOf(3).pow(50);
        System.out.println(power.add(BigInteger.ONE).mod(new BigInteger("1000000007")) + " " + power.toString(16));
        try {
            Integer.parseInt("3000000000");
        } catch (NumberFormatException error) {
            System.out.println("too large");
        }
    }
}
