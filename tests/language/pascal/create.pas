begin
  Create(a, 2x3, matrix);
  create(s, stack);
  a[1][2] := 5;
  s.push(a[1, 2]);
  writeln(s.pop(), a[0][0]); // expect: 50
end.
