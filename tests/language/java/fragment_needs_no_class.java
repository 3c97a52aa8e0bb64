static int half(int n) { return n / 2; }
System.out.println(half(-7)); // expect: -3
