Map<String, Integer> steps = new HashMap<>() {{ put("up", 1); put("down", -1); }};
System.out.println(steps.get("down")); // expect: -1
