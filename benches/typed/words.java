import java.util.*;

class Main {
    public static void main(String[] args) {
        Map<String, Integer> counts = new TreeMap<>();
        long seed = 1;
        for (int i = 0; i < 100000; i++) {
            String word = "";
            for (int k = 0; k < 4; k++) {
                seed = seed * 48271 % 2147483647;
                word += (char) ('a' + seed % 8);
            }
            counts.put(word, counts.getOrDefault(word, 0) + 1);
        }
        long total = 0;
        for (Map.Entry<String, Integer> entry : counts.entrySet())
            total += entry.getValue() * (entry.getKey().charAt(0) - 'a');
        System.out.println(total);
    }
}
