record Move(int x, float weight) {}
Map<String, Integer> counts = new TreeMap<>();
counts.put("a", 1);
System.out.println(new Move(3, 0.1f) + " " + counts.entrySet()); // expect: Move[x=3, weight=0.1] [a=1]
