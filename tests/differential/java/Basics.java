import java.io.*;
import java.util.*;
import static java.lang.Math.abs;

public class Basics {
    static final int[][] STEPS = {{1, 0}, {0, 1}};
    static int table[][] = new int[2][3];
    static Map<String, Integer> numbers = new HashMap<>();
    static { numbers.put("one", 1); }

    static int sum(int... items) { int total = 0; for (int item : items) total += item; return total; }
    static <T> T last(List<T> items) { return items.get(items.size() - 1); }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer words = new StringTokenizer(reader.readLine());
        int x = Integer.parseInt(words.nextToken());
        String[] parts = reader.readLine().trim().split("\\s+");
        Scanner scanner = new Scanner("4 up 2.5");
        int y = scanner.nextInt();
        String dir = scanner.next();
        System.out.println(x + y + dir + x + y + parts.length + (-7 / 2) + 7 / 2.0 + 'a' + (char) ('a' + 1) + true + null + 1.0);
        int dx = switch (dir) { case "left", "right" -> 1; case "up" -> { int t = 5; yield t + 1; } default -> 0; };
        switch (dir.charAt(0)) { case 'u': dx++; case 'd': dx++; break; default: dx = 0; }
        System.out.printf("%d %5.2f %s %b%n", dx, 2.0 / 3, dir, abs(-1) > 0);
        int[][] copy = new int[2][];
        for (int i = 0; i < 2; i++) copy[i] = table[i].clone();
        int[][] shallow = table.clone();
        Arrays.fill(table[0], 7);
        System.arraycopy(table[0], 0, copy[1], 1, 2);
        System.out.println(Arrays.deepToString(copy) + shallow[0][0] + Arrays.toString(Arrays.copyOf(STEPS[0], 3)) + sum(1, 2) + sum(STEPS[1]));
        List<Integer> list = new ArrayList<>(List.of(5, 1, 3, 1));
        list.remove(1);
        list.remove(Integer.valueOf(5));
        list.add(0, 9);
        list.sort((a, b) -> a - b);
        Deque<int[]> deque = new ArrayDeque<>();
        deque.push(new int[]{1}); deque.push(new int[]{2}); deque.offer(new int[]{3});
        Stack<Integer> stack = new Stack<>();
        stack.push(1); stack.push(2);
        Queue<Integer> least = new PriorityQueue<>(Collections.reverseOrder());
        least.addAll(list);
        System.out.println(list + " " + last(list) + deque.pop()[0] + deque.pollLast()[0] + stack.pop() + least.poll());
        Set<int[]> arrays = new HashSet<>();
        Set<List<Integer>> lists = new HashSet<>();
        for (int i = 0; i < 2; i++) { arrays.add(new int[]{1, 2}); lists.add(Arrays.asList(1, 2)); }
        TreeMap<Character, Integer> counts = new TreeMap<>();
        for (char c : "hello".toCharArray()) counts.merge(c, 1, Integer::sum);
        for (Map.Entry<Character, Integer> entry : counts.entrySet()) System.out.print(entry.getKey() + "" + entry.getValue());
        System.out.println(" " + arrays.size() + lists.size() + counts.firstKey() + numbers.getOrDefault("two", -1) + counts);
        for (Iterator<Integer> it = list.iterator(); it.hasNext(); ) if (it.next() < 5) it.remove();
        StringBuilder text = new StringBuilder();
        outer:
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++) {
                if (j == 2) continue outer;
                if (i == 2) break outer;
                text.append(i).append(j).append(' ');
            }
        text.setLength(text.length() - 1);
        System.out.println(text.reverse() + String.format("|%3d|", list.get(0)) + "a,b".substring(2).toUpperCase().equals("B") + String.join("-", parts));
        try { System.out.println(table[2][0]); } catch (ArrayIndexOutOfBoundsException e) { System.out.println("outside"); }
        long big = Integer.MAX_VALUE + 1L;
        int wrapped = (int) big;
        System.out.println(big + " " + wrapped + " " + Math.round(2.5) + Math.floorMod(-1, 3) + (int) Math.pow(2, 3) + (-8 >>> 28));
    }
}
