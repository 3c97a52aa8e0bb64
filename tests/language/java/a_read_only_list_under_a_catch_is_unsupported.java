import java.util.*;
public class Main {
    public static void main(String[] args) {
        List<Integer> fixed = Arrays.asList(1, 2);
        try { fixed.add(3); } catch (Exception error) { } // expect error: read-only collection
    }
}
