import java.util.*;

// Views that are only counted, searched or begun.
public class Views {
    public static void main(String[] args) {
        Map<Integer, String> recent = new LinkedHashMap<>();
        TreeMap<Integer, Integer> sorted = new TreeMap<>();
        Map<Integer, Integer> hashed = new HashMap<>();
        long sum = 0;
        for (int i = 0; i < 200; i++) {
            recent.put(i * 37 % 101, "n" + i);
            if (recent.keySet().size() > 20) recent.remove(recent.keySet().iterator().next());
            sorted.put(i * 7919 % 1009, i);
            hashed.put(i * 53 % 211, i);
            for (Map.Entry<Integer, Integer> entry : sorted.entrySet()) {
                sum = (sum * 31 + entry.getKey() + entry.getValue()) % 1000003;
                if (entry.getKey() > i) break;
            }
            for (int key : hashed.keySet()) {
                sum += key;
                if (key % 7 == 3) break;
            }
            sum += hashed.values().iterator().next() + (hashed.keySet().contains(i) ? 1 : 0);
        }
        System.out.println(sum + " " + recent.values().iterator().next() + " " + recent.entrySet().iterator().next());
        System.out.println(sorted.pollFirstEntry() + " " + sorted.pollLastEntry().getKey() + " " + sorted.size());
    }
}
