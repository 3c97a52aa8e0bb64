int[] steps = new int[2] {{ add(1); }};
// expect error: new … {{ …; }}
