import java.util.*;

public class CaughtChanges {
    static List<Integer> numbers;

    static List<Integer> all() { return numbers; }

    static void replaceFirst(List<Integer> other) {
        other.add(5);
        other.remove(0);
    }

    static void attempt(Runnable work) {
        numbers = new ArrayList<>(List.of(1, 2, 3, 4));
        try { work.run(); } catch (RuntimeException error) { System.out.print("failed "); }
        System.out.println(numbers);
    }

    public static void main(String[] args) {
        attempt(() -> { for (int number : numbers) replaceFirst(numbers); });
        attempt(() -> { for (int number : numbers) numbers.add(numbers.remove(0)); });
        attempt(() -> { for (int number : all()) all().remove(0); });
        attempt(() -> { for (int number : numbers) numbers.set(0, number); });
        attempt(() -> numbers.forEach(number -> numbers.remove(0)));
        attempt(() -> { for (Iterator<Integer> at = numbers.iterator(); at.hasNext(); ) if (at.next() == 1) numbers.remove(0); });
        attempt(() -> { for (Iterator<Integer> at = numbers.iterator(); at.hasNext(); ) if (at.next() < 3) at.remove(); });
        attempt(() -> {
            Set<Integer> set = new HashSet<>(numbers);
            for (Iterator<Integer> at = set.iterator(); at.hasNext(); ) set.add(at.next() + 10);
        });
        attempt(() -> {
            Map<String, Integer> ages = new HashMap<>();
            int age = ages.get("nobody");
        });
    }
}
