public class Main {
    static int say(String text) { System.out.println(text); return 0; }
    static class Parent {
        int first = say("parent's field");
        Parent() { say("parent"); }
        private void secret() { say("parent's secret"); }
        void tell() { secret(); }
    }
    static class Child extends Parent {
        int second = say("child's field");
        int[] sizes = {1, 2};
        void secret() { say("child's secret"); }
    }

    public static void main(String[] args) {
        Child child = new Child();
        child.tell();
        System.out.println(child.sizes[1] + " " + new RuntimeException().getMessage());
    }
}
