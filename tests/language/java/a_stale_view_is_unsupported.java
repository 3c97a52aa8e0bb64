Map<Integer, Integer> map = new TreeMap<>();
Set<Integer> keys = map.keySet();
System.out.println(keys); // expect: []
map.put(1, 2);
System.out.println(keys); // expect error: after its collection has changed
