public class PatternsInStrings {
    public static void main(String[] args) {
        System.out.println(String.join("|", " a  b c ".split("\\s+")) + String.join("|", "abc".split("")));
        System.out.println(String.join("|", "a1b22c".split("\\d+", 2)) + "ab".matches("a|ab") + "11".matches("(\\d)\\1"));
        System.out.println("x=1, y=2".replaceAll("(\\w)=(\\d)", "$2\\$$1") + "aaa".replaceFirst("a", "b"));
    }
}
