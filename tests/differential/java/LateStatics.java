public class LateStatics {
    static int counter;

    static class Copy {
        static final int FIXED = 7;
        static int seen = counter;
    }

    static class Single {
        static Single only = new Single();
        static int uses = 1;
        Single() { System.out.println("made"); }
    }

    static class Heir extends Single {
        static { System.out.println("heir"); }
    }

    public static void main(String[] arguments) {
        counter = Copy.FIXED;
        System.out.println(Copy.seen);
        if (Single.uses++ > 0) System.out.println(Single.uses);
        new Heir();
    }
}
