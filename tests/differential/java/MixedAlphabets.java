public class MixedAlphabets {
    public static void main(String[] args) {
        StringBuilder b = new StringBuilder("a".repeat(100));
        int total = 0;
        for (int i = 0; i < 400; i++) {
            b.setCharAt(i * 7 % 50, i % 3 == 0 ? 'z' : 'я');
            total += b.charAt(i * 11 % 100);
            if (i % 37 == 0) b.append('ё');
            if (i % 91 == 0) total += b.indexOf("яz") + b.substring(20, 25).hashCode() % 100;
            if (i % 53 == 0) b.deleteCharAt(b.length() - 2);
        }
        System.out.println(total + " " + b.length() + " " + b);
    }
}
