var x: integer;
begin
  x := 1;
  writeln(not x = 0); // expect: FALSE
  // expect warning: flips its bits
end.
