import java.util.*;

class Main {
    static class Pupil {
        int mark, number;

        Pupil(int mark, int number) { this.mark = mark; this.number = number; }
    }

    public static void main(String[] args) {
        List<Pupil> pupils = new ArrayList<>();
        for (int i = 0; i < 100000; i++) pupils.add(new Pupil(i * 7919 % 1009, i));
        pupils.sort((a, b) -> a.mark != b.mark ? b.mark - a.mark : a.number - b.number);
        long total = 0;
        for (Pupil pupil : pupils) total = (total * 31 + pupil.number) % 1000000007;
        System.out.println(total);
    }
}
