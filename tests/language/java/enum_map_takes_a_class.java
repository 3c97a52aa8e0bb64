enum Way { UP, DOWN }
Map<Way, Integer> steps = new EnumMap<>(Way.class);
steps.put(Way.DOWN, -1);
System.out.println(steps); // expect: {DOWN=-1}
