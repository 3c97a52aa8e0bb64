var result: integer;
function Twice(n: integer): integer;
begin
  result := result + 1;
  Twice := 2 * n
end;
function Thrice(n: integer): integer;
var result: integer;
begin
  result := 3 * n;
  Thrice := result + 1
end;
begin
  writeln(Twice(5), ' ', Thrice(1), ' ', result); // expect: 10 4 1
end.
