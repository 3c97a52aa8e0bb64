public class Main {
    public static void main(String[] args) {
        Object word = "word";
        try {
            System.out.println((String) word); // expect: word
            System.out.println((Integer) word); // expect error: a cast that fails
        } catch (Exception error) { }
    }
}
