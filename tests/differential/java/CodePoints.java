public class CodePoints {
    public static void main(String[] args) {
        for (int code : new int[] {55, 65, 122, 32}) {
            System.out.println(Character.toString(code) + " " + Character.isDigit(code) + " " + Character.isLetter(code) + " "
                + Character.isUpperCase(code) + " " + Character.isLowerCase(code) + " " + Character.isWhitespace(code));
        }
        System.out.println(Character.isLetterOrDigit(-1) + " " + Character.toString('x') + Character.toUpperCase('y'));
        System.out.println("a1b22".chars().filter(Character::isDigit).count());
    }
}
