import java.util.*;

public class Main {
    public static void main(String[] args) {
        List<Integer> row = new ArrayList<>(List.of(3, 2, 1));
        List<Integer> start = row.subList(0, 2);
        System.out.println(start); // expect: [3, 2]
        Collections.sort(start); // expect error: `subList().sort()` is not supported
    }
}
