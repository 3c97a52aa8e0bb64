// expect error: during a loop over it is not supported
import java.util.*;
public class Main {
    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>(List.of(2, 1));
        try { for (int x : list) Collections.sort(list); } catch (Exception error) { }
    }
}
