import java.util.*;

public class ClassesOfErrors {
    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (ArrayIndexOutOfBoundsException | InputMismatchException error) {
            System.out.println("first: " + error);
        } catch (IndexOutOfBoundsException | IllegalArgumentException error) {
            System.out.println("second: " + error);
        } catch (RuntimeException error) {
            System.out.println("other: " + error.getClass().getSimpleName());
        }
    }

    public static void main(String[] arguments) {
        int[] none = {};
        attempt(() -> System.out.println(none[0]));
        attempt(() -> new ArrayList<Integer>().get(0));
        attempt(() -> "a".charAt(3));
        attempt(() -> Integer.parseInt("x"));
        attempt(() -> new Scanner("x").nextInt());
        attempt(() -> new Stack<Integer>().pop());
        attempt(() -> new LinkedList<Integer>().removeFirst());
        attempt(() -> Optional.empty().get());

        List<Integer> numbers = new ArrayList<>(List.of(1, 2)), same = numbers;
        try {
            for (int number : numbers) same.add(number);
        } catch (ConcurrentModificationException error) {
            System.out.println("changed");
        }
    }
}
