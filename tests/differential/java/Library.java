import java.io.*;
import java.math.*;
import java.util.*;
import java.util.regex.*;

public class Library {
    interface Named { String name(); default String greeting() { return "hi " + name(); } }
    static class Cat implements Named { public String name() { return "cat"; } }
    static abstract class Doubler { abstract int value(); int twice() { return 2 * value(); } }
    static class Refusal extends Exception { Refusal() { super("no"); } }

    public static void main(String[] args) throws IOException {
        System.out.println(new Cat().greeting() + new Doubler() { int value() { return 4; } }.twice());
        try { throw new Refusal(); } catch (RuntimeException error) { System.out.println("unchecked"); } catch (Refusal error) { System.out.println("checked"); }
        try { throw new IllegalArgumentException(); } catch (NumberFormatException error) { System.out.println("format"); } catch (RuntimeException error) { System.out.println("other"); }

        BigDecimal price = new BigDecimal("19.90").multiply(BigDecimal.valueOf(3));
        System.out.printf("%s %s %s %.1f%n", price, price.divide(new BigDecimal(7), 3, RoundingMode.HALF_UP), new BigDecimal(0.25), price);
        StringJoiner found = new StringJoiner(", ", "[", "]");
        Matcher numbers = Pattern.compile("(?<name>[a-z])(\\d+)").matcher("a1 b22");
        while (numbers.find()) found.add(numbers.group("name") + numbers.start(2));
        StreamTokenizer tokens = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        tokens.nextToken();
        System.out.println(found + " " + (int) tokens.nval + " " + "abab".lastIndexOf("ab", 1) + "abc".startsWith("b", 1));
    }
}
