// given flags: --dialect pascal
// given input: 3 4
readln(a, b);
total := 0;
for i := 1 to a do total := total + b
writeln(total, ' ', i) // expect: 12 3
