import java.util.*;

public class Comparators {
    static class Pupil implements Comparable<Pupil> {
        String name;
        int mark;
        double time;

        Pupil(int i) {
            name = "" + i * 77 % 200;
            mark = i * i % 7 - 2;
            time = (i * 13 % 11 - 5) / 4.0;
        }

        int getMark() { return mark; }

        public int compareTo(Pupil other) {
            int byMark = Integer.compare(other.mark, mark);
            return byMark != 0 ? byMark : name.compareTo(other.name);
        }
    }

    static void show(Comparator<Pupil> order) {
        List<Pupil> pupils = new ArrayList<>();
        for (int i = 0; i < 200; i++) pupils.add(new Pupil(i));
        if (order == null) Collections.sort(pupils);
        else pupils.sort(order);
        long sum = 0;
        for (Pupil pupil : pupils) sum = (sum * 31 + Integer.parseInt(pupil.name)) % 1000003;
        System.out.print(sum + " ");
    }

    public static void main(String[] args) {
        show(null);
        show((a, b) -> b.compareTo(a));
        show((a, b) -> a.mark != b.mark ? b.mark - a.mark : a.name.length() - b.name.length());
        show((a, b) -> -Double.compare(a.time, b.time));
        show((a, b) -> (int) Math.floor(a.time) - (int) Math.floor(b.time));
        show(Comparator.comparingInt(Pupil::getMark).reversed().thenComparing(pupil -> pupil.name));
        System.out.println();
    }
}
