var
  count: ^integer;
  rest, line: string;

function Twice(number: integer): integer; far;
begin
  Twice := 2 * number;
end;

begin
  new(count);
  read(count^);
  readln(rest);
  readln(line);
  writeln(Twice(count^), '[', rest, '][', line, ']', IOResult);
  dispose(count);
end.
