List<Integer> cells = new ArrayList<>(List.of(1, 2, 3));
cells.subList(0, 2).clear(); // expect error: `subList().clear()` is not supported
