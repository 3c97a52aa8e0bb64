import java.util.*;

class Main {
    static List<List<Integer>> edges = new ArrayList<>();

    static int farthest(int start) {
        int[] steps = new int[edges.size()];
        Arrays.fill(steps, -1);
        Queue<Integer> waiting = new ArrayDeque<>();
        waiting.add(start);
        steps[start] = 0;
        int last = 0;
        while (!waiting.isEmpty()) {
            int from = waiting.poll();
            last = steps[from];
            for (int to : edges.get(from))
                if (steps[to] == -1) {
                    steps[to] = last + 1;
                    waiting.add(to);
                }
        }
        return last;
    }

    public static void main(String[] args) {
        int n = 10000, total = 0;
        for (int i = 0; i < n; i++) edges.add(new ArrayList<>());
        for (int i = 0; i < n; i++)
            for (int k = 1; k <= 4; k++) edges.get(i).add((i * (k + 1) + k * k) % n);
        for (int start = 0; start < 50; start++) total += farthest(start);
        System.out.println(total);
    }
}
