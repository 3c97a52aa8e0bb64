const N = 3;
type Row = array[1..N] of integer;
procedure Show;
var n: integer; r: Row;
begin
  writeln(high(r)); // expect: 3
end;
begin
  Show
end.
