{ Reads the test, the answer, and then what the student printed. }
var n, a, b: int64;
begin
  read(n);
  read(a, b);
  read(a, b);
  if (a < 2) or (b < 2) or (a > n) or (b > n) then writeln('wrong: each factor must be from 2 to ', n)
  else if a * b <> n then writeln('wrong: ', a, ' * ', b, ' = ', a * b)
  else writeln('ok')
end.
