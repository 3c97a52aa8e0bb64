type
  TWay = (Up, Down, Left);
  PTail = ^TTail;
  THead = record tail: PTail; end;
  TTail = record way: TWay; mask: integer; end;
  TRow = array[1..2] of integer;
var
  head: THead;
  rows: array of TRow;
  table: array of array of real;
  odds, small: set of 1..9;
  n: integer;

function Mask: integer;
begin
  Mask := 6;
end;

begin
  New(head.tail);
  head.tail^.way := Succ(Up);
  head.tail^.mask := Mask and 3;
  writeln(head.tail^.way, ' ', High(TWay), ' ', not head.tail^.mask, ' ', Sqr(Mask) or Round(1.2));
  SetLength(rows, 1);
  rows[0][2] := 5;
  SetLength(rows, 3);
  rows[1][2] := 6;
  SetLength(table, 2, 3);
  table[1][2] := 1;
  SetLength(table, 3, 4);
  writeln(rows[0][2], rows[1][2], rows[2][2], ' ', table[1][2] / 2:0:1, ' ', Length(table[2]));
  odds := [1, 3, 5];
  small := [1..3];
  for n in odds >< small do write(n);
  writeln;
end.
