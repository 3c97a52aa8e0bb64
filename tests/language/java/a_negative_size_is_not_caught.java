public class Main {
    public static void main(String[] args) {
        try { int[] a = new int[-1]; }
        catch (NegativeArraySizeException e) { } // expect error: `catch (NegativeArraySizeException)` is not supported
    }
}
