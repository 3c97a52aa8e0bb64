import java.util.*;
import java.util.stream.*;

public class WordsOfErrors {
    static class Blocked extends Exception {
        Blocked(String message) { super(message); }
    }

    public static void main(String[] args) {
        int zero = 0;
        int[] pair = new int[2];
        try { pair[0] = 1 / zero; } catch (ArithmeticException error) { System.out.println(error); }
        try { pair[2] = 1; } catch (Exception error) { System.out.println(error); }
        try { Integer.parseInt("x"); } catch (Exception error) { System.out.println(error.getMessage()); }
        try { throw new IllegalStateException("full"); } catch (Exception error) { System.out.println("" + error); }
        try { throw new Blocked("wall"); } catch (Blocked error) { System.out.println(error.getMessage()); }

        System.out.println(Stream.of(30, 1, 17).collect(Collectors.toSet()));
        System.out.println(Stream.of("x", "b").collect(Collectors.toMap(word -> word, word -> 1)));
        String[] words = {"b", "c", "a"};
        Collections.reverse(Arrays.asList(words));
        System.out.println(words[0] + " " + Double.compare(0.0, -0.0) + " " + "😀".length());
    }
}
