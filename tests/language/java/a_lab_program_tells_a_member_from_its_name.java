public class Main {
    enum Direction { up, down }
    public static void main(String[] args) {
        String word = get(0, 0) > 0 ? "up" : "down";
        // No compiler takes the second test, so it can only mean the name.
        System.out.println(word.equals(Direction.up) + " " + (word == Direction.up)); // expect: false true
    }
}
