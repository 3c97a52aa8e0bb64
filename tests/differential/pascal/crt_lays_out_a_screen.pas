uses crt;
var i: integer;
begin
  ClrScr;
  write('a');
  GotoXY(5, 2);
  write('b', #9, 'c');
  writeln(WhereY);
  for i := 1 to 90 do write(i mod 10);
  writeln;
end.
