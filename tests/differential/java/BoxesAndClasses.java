import java.util.*;

public class BoxesAndClasses {
    static class Failure extends RuntimeException {
        Failure(String message, Throwable cause) { super(message, cause); }
    }

    static class Cell implements Cloneable {
        int value = 1;

        public boolean equals(Object other) { return getClass() == other.getClass() && value == ((Cell) other).value; }

        public Cell clone() throws CloneNotSupportedException { return (Cell) super.clone(); }
    }

    static class Wall extends Cell {}

    public static void main(String[] args) throws Exception {
        Map<Long, Integer> counts = new HashMap<>();
        counts.put(1L, 5);
        int key = 1;
        Long wide = 1L;
        System.out.println(counts.get(key) + " " + counts.get((long) key) + " " + wide.equals(1) + " " + wide.equals(1L));

        try {
            throw new Failure("outer", new Exception("inner"));
        } catch (Failure error) {
            System.out.println(error.getMessage() + error.getCause().getMessage() + error.getClass().getSimpleName());
        }
        Cell cell = new Cell();
        System.out.println(cell.equals(new Wall()) + " " + cell.equals(cell.clone()));
        System.out.println("123".chars().map(Character::getNumericValue).sum() + Integer.BYTES + Math.absExact(-3));

        List<String> names = new ArrayList<>(List.of("b", "C", "a"));
        names.sort(String.CASE_INSENSITIVE_ORDER);
        System.out.println(names + Arrays.toString("a, b!c".split("[\\s\\p{P}]+")));
        ListIterator<String> place = names.listIterator();
        while (place.hasNext()) if (place.next().equals("b")) place.set("B");
        System.out.println(names + place.previous());
        System.out.println(names.stream().collect(java.util.stream.Collectors.partitioningBy(name -> name.equals("a"))));
    }
}
