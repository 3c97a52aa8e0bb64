var x, y: integer; ok: boolean;
begin
  x := 1; y := 5; ok := true;
  writeln(x > 0 and y > 9 or x = 1); // expect: TRUE
  writeln(ok and y > 9); // expect: FALSE
  writeln(y and 1 = 1); // expect: TRUE
  writeln(x = y = 5, x < y < 9); // expect: FALSETRUE
end.
