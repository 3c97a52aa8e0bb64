import java.util.*;
import java.util.stream.*;

public class LargeViews {
    static int sum(List<Integer> part) {
        if (part.size() == 1) return part.get(0);
        return sum(part.subList(0, part.size() / 2)) + sum(part.subList(part.size() / 2, part.size()));
    }

    static int median(List<Integer> part) {
        Collections.sort(part);
        return part.get(part.size() / 2);
    }

    static void lists() {
        List<Integer> l = new ArrayList<>();
        for (int i = 0; i < 700; i++) l.add(i * 37 % 701);
        List<Integer> part = l.subList(100, 600);
        System.out.println(sum(l) + " " + part.size() + " " + part.get(3) + " " + part.isEmpty());
        int total = 0;
        for (int x : part) total += x;
        List<Integer> other = l.subList(1, 650);
        for (int i = 0; i < other.size(); i++) total += i * other.get(i);
        System.out.println(total + " " + part.indexOf(l.get(105)) + " " + part.contains(0) + " " + Collections.max(part));
        List<List<Integer>> parts = new ArrayList<>();
        parts.add(l.subList(0, 300));
        System.out.println(parts.toString().length() + " " + parts.get(0).equals(new ArrayList<>(l.subList(0, 300))));
        System.out.println(parts.contains(new ArrayList<>(l.subList(0, 300))) + " " + l.subList(1, 400).hashCode());
        System.out.println(l.subList(5, 500).stream().filter(x -> x % 2 == 0).count());
        System.out.println(median(new ArrayList<>(l).subList(0, 301)));
        String[] words = new String[300];
        Arrays.fill(words, "w");
        List<String> listed = Arrays.asList(words), same = Collections.nCopies(400, "x");
        System.out.println(listed.get(299) + same.get(399) + same.size() + String.join("", same).length());
        for (var it = new ArrayDeque<>(List.of(1, 2, 3)).descendingIterator(); it.hasNext();) System.out.print(it.next());
        System.out.println();
    }

    static void tables() {
        Map<Integer, Integer> h = new HashMap<>();
        for (int i = 0; i < 80; i++) h.put(i * 53 % 997, i);
        Set<Integer> keys = h.keySet();
        Collection<Integer> values = h.values();
        System.out.println(keys.size() + " " + keys.contains(53) + " " + values.contains(79) + " " + keys);
        System.out.println(new TreeSet<>(keys).first() + " " + Collections.min(values) + " " + keys.containsAll(List.of(0, 53)));
        System.out.println(h.entrySet().stream().mapToInt(e -> e.getKey() * e.getValue()).sum());
        var it = h.entrySet().iterator();
        while (it.hasNext()) {
            var entry = it.next();
            entry.setValue(entry.getKey() % 7);
        }
        h.values().forEach(System.out::print);
        System.out.println();
    }

    static void ranges(TreeSet<Integer> t, int low, int high) {
        for (int i = 0; i < 100; i++) t.add(i * 3);
        System.out.println(t.subSet(low, high) + " " + t.subSet(low, false, high, true) + " " + t.headSet(low).size());
        NavigableSet<Integer> tail = t.tailSet(low, true).descendingSet();
        System.out.println(tail.first() + " " + tail.last() + " " + tail.floor(100) + " " + tail.higher(99) + " " + tail.ceiling(-5));
        System.out.println(tail.headSet(high).size() + " " + tail.pollFirst() + " " + tail.contains(high) + " " + t.size());
        t.subSet(low, high).clear();
        for (int x : t.descendingSet()) System.out.print(x + " ");
        var down = t.descendingIterator();
        System.out.println(down.next() + " " + down.next() + " " + t.lower(100) + " " + new ArrayList<>(t.headSet(high)).size());
    }

    static void maps(TreeMap<String, Integer> m, String low, String high) {
        for (String word : "pear fig apple plum kiwi fig lime date fig plum".split(" ")) m.merge(word, 1, Integer::sum);
        System.out.println(m.headMap(high) + " " + m.tailMap(low, false) + " " + m.subMap(low, high).keySet());
        System.out.println(m.descendingMap() + " " + m.descendingKeySet().first() + " " + m.tailMap(low).values());
        System.out.println(m.lowerEntry("kiwi") + " " + m.higherEntry("kiwi") + " " + m.floorKey("grape") + " " + m.firstEntry());
        for (Map.Entry<String, Integer> entry : m.subMap(low, high).entrySet()) entry.setValue(9);
        m.tailMap(high).computeIfPresent(high, (key, old) -> old + 40);
        System.out.println(m.descendingMap().pollFirstEntry() + " " + m.headMap(low).get(high) + " " + m);
        System.out.println(String.join("+", m.descendingKeySet()));
    }

    public static void main(String[] args) {
        lists();
        tables();
        ranges(new TreeSet<>(), 90, 120);
        ranges(new TreeSet<>(Collections.reverseOrder()), 120, 90);
        maps(new TreeMap<>(), "date", "lime");
        maps(new TreeMap<>(Comparator.reverseOrder()), "lime", "date");
    }
}
