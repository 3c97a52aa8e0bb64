// given input: up
String read = new Scanner(System.in).next(), written = "up";
System.out.println((read == "up") + " " + read.equals("up")); // expect: false true
System.out.println(written == "up"); // expect: true
// expect warning: one and the same string
