import java.util.*;

public class OwnOrderUnderChurn {
    public static void main(String[] args) {
        TreeSet<Integer> set = new TreeSet<>(Collections.reverseOrder());
        TreeMap<String, Integer> map = new TreeMap<>(Comparator.comparing(String::length));
        for (int i = 0; i < 300; i++) {
            set.add(i * 37 % 41);
            set.remove(i * 11 % 41);
            map.merge("x".repeat(i * 7 % 5), 1, Integer::sum);
            if (i % 70 == 0) map.remove("yy");
        }
        System.out.println(set + " " + set.pollFirst() + " " + set.pollLast() + " " + set.first() + " " + set.last());
        System.out.println(set.contains(0) + " " + set.size() + " " + map + " " + map.lastKey() + " " + map.values());
    }
}
