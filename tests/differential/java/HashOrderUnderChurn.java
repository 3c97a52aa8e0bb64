import java.util.*;

public class HashOrderUnderChurn {
    public static void main(String[] args) {
        Set<Integer> numbers = new HashSet<>();
        Map<String, Integer> words = new HashMap<>();
        long trace = 0;
        for (int i = 0; i < 700; i++) {
            numbers.add(i * 7919 % 100003);
            numbers.add(-i * 31);
            int first = numbers.iterator().next();
            if (i % 3 == 0) numbers.remove(first);
            words.put("w" + i * 37 % 1009, i);
            int seen = 0;
            for (String word : words.keySet()) {
                trace = (trace * 31 + words.get(word)) % 1000003;
                if (++seen > i % 40) break;
            }
            if (i % 50 == 0) for (int number : numbers) trace = (trace * 31 + number) % 1000003;
            trace = (trace * 31 + first) % 1000003;
        }
        System.out.println(trace + " " + numbers.size() + " " + words.values().toString().substring(0, 60));
    }
}
