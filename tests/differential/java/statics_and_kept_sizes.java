import java.util.*;

public class Main {
    static class Base { static int count = 2; static int kind() { return 1; } }
    static class Heir extends Base { static int kind() { return 2; } }

    public static void main(String[] args) {
        Base none = null, heir = new Heir();
        System.out.println(none.kind() + " " + none.count + " " + heir.kind());
        Map<Integer, Integer> map = new HashMap<>();
        map.put(1, 1);
        map.put(2, 2);
        try {
            for (int key : map.keySet()) map.put(key, 5);
            System.out.println(map);
            for (int key : map.keySet()) { map.remove(key); map.put(key, 1); }
        } catch (Exception error) {
            System.out.println("changed");
        }
    }
}
