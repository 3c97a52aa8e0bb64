import java.util.*;
import java.util.stream.*;

public class Main {
    public static void main(String[] args) {
        System.out.println(Arrays.copyOf(IntStream.range(0, 1).toArray(), 2)[1]); // expect: 0
    }
}
