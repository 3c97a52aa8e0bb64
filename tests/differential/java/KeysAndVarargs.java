import java.util.*;

public class KeysAndVarargs {
    static class OnlyEquals {
        public boolean equals(Object other) { return true; }
    }

    static class OnlyHash {
        public int hashCode() { return 1; }
    }

    static class Ranked implements Comparable<Ranked> {
        int rank, other;
        Ranked(int rank, int other) { this.rank = rank; this.other = other; }
        public int compareTo(Ranked that) { return rank - that.rank; }
    }

    static String pick(int... all) { return "ints"; }
    static String pick(long... all) { return "longs"; }
    static String pick(String... all) { return "strings"; }
    static String pick(double... all) { return "half " + all[0] / 2; }
    static String kind(Object value) { return "object"; }
    static String kind(String value) { return "string"; }
    static String shown(String format, Object... all) { return all.length + String.format(format, all); }

    public static void main(String[] arguments) {
        System.out.println(new HashSet<>(List.of(new OnlyEquals(), new OnlyEquals())).size());
        System.out.println(new HashSet<>(List.of(new OnlyHash(), new OnlyHash())).size());
        System.out.println(new TreeSet<>(List.of(new Ranked(1, 1), new Ranked(1, 2))).size());
        System.out.println(pick(1) + " " + pick(1L) + " " + pick("a") + " " + pick(1, 2.0));
        Object text = "a", tenth = 0.1f;
        System.out.println(kind(text) + " " + tenth + " " + (text instanceof Integer) + " " + (text instanceof String));
        System.out.println(shown(" %s %s", new Object[] {"a", "b"}));
    }
}
