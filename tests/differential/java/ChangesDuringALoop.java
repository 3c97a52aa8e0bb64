import java.util.*;

public class ChangesDuringALoop {
    static Set<Integer> cells = new HashSet<>(List.of(1, 2, 3));

    static void drop(int cell) { cells.remove(cell); }

    public static void main(String[] args) {
        for (int unwanted = 1; unwanted <= 3; unwanted++) {
            List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4));
            try {
                outer:
                for (Integer item : list) {
                    if (item != unwanted) continue outer;
                    list.remove(item);
                }
                System.out.println(list);
            } catch (ConcurrentModificationException error) {
                System.out.println("changed " + list);
            }
        }
        Map<String, Integer> counts = new TreeMap<>(Map.of("a", 1, "b", 2));
        for (String key : counts.keySet()) counts.put(key, 5);
        try {
            for (Map.Entry<String, Integer> entry : counts.entrySet()) counts.put(entry.getKey() + "x", 0);
        } catch (RuntimeException error) {
            System.out.println("changed " + counts);
        }
        try {
            for (int cell : cells) drop(cell);
        } catch (ConcurrentModificationException error) {
            System.out.println("changed " + cells);
        }
    }
}
