Map<Integer, Integer> map = new LinkedHashMap<>(16, 0.75f, true); // expect error: accessOrder)` is not supported
