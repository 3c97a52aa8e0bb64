import java.util.*;

// Changing a collection through its iterator.
public class Iterators {
    public static void main(String[] args) {
        LinkedList<Integer> chain = new LinkedList<>();
        for (int i = 0; i < 150; i++) chain.add(i);
        ListIterator<Integer> it = chain.listIterator();
        while (it.hasNext()) {
            int item = it.next();
            if (item % 3 == 0) it.remove();
            else if (item % 3 == 1) it.add(-item);
            else it.set(item * 2);
        }
        it.previous();
        it.remove();
        System.out.println(chain.subList(0, 6) + " " + chain.getLast() + " " + it.nextIndex() + " " + chain.lastIndexOf(4));

        Set<Integer> numbers = new TreeSet<>(List.of(5, 1, 4, 2, 3));
        for (Iterator<Integer> each = numbers.iterator(); each.hasNext();) if (each.next() % 2 == 1) each.remove();
        System.out.println(numbers + " " + numbers.removeAll(List.of(2)) + numbers);
    }
}
