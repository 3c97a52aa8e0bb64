program Reading;
var x, y, sum: integer; r: real; c: char; s: string; a: array[1..2] of integer;
begin
  readln(x, y); readln(s); writeln(x + y, '[', s, ']');
  readln(x, y, s); writeln(x + y, '[', s, ']');
  read(x, c); readln(s); writeln(x, '[', c, '][', s, ']');
  readln(r); readln(a[1], a[2]); writeln(r:0:1, a[1], a[2]);
  while not eoln do begin read(c); write(upcase(c)) end;
  readln;
  sum := 0;
  while not eof do begin readln(x); sum += x end;
  writeln(sum);
end.
