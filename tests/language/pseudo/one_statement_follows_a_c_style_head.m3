if (false) print("a"); print("b");
// expect: b
// expect warning: only the next statement
