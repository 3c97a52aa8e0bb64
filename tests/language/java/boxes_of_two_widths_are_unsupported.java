Object small = 1, large = 1L;
System.out.println(small.equals(large)); // expect error: `equals` on a number stored as an object is not supported
