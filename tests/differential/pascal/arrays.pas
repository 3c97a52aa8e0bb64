program Arrays;
const N = 3;
  grid: array[1..2, 0..2] of integer = ((1, 2, 3), (4, 5, 6));
  one: array[1..1] of string = ('only');
type Row = array[-1..N] of integer; Table = array of array of integer;
var a, b: Row; d, e: array of integer; t: Table; i, x: integer; seen: array[0..2, 0..2] of boolean;
  byTruth: array[boolean] of string;

procedure Spoil(r: Row); begin r[0] := 99 end;
procedure Change(var r: Row); begin r[0] := 77 end;
function Doubled(const r: Row): Row;
var n: integer; copy: Row;
begin
  for n := low(Row) to high(Row) do copy[n] := 2 * r[n];
  Doubled := copy
end;
function Total(const items: array of integer): integer;
var i: integer;
begin
  Result := 0;
  for i := 0 to high(items) do Result += items[i];
end;
procedure ZeroFirst(var items: array of integer); begin items[0] := 0 end;

begin
  for i := low(a) to high(a) do a[i] := i * i;
  b := a; b[-1] := 5; Spoil(a);
  writeln(a[-1], ' ', b[-1], ' ', a[0], ' ', length(a));
  Change(a); b := Doubled(a);
  writeln(a[0], ' ', b[0], ' ', b[3], ' ', grid[2, 1], grid[1][2], one[1]);
  setlength(d, 2); d[1] := 4; e := d; e[0] := 3;
  setlength(d, length(d) + 1); d[high(d)] := 8; e[1] := 0;
  for x in d do write(x, ' ');
  writeln(Total(d), ' ', Total([1, 2, 3]), ' ', Total(a));
  ZeroFirst(b); writeln(b[-1], low(b));
  e := copy(d, 1, 2); writeln(length(e), e[0]);
  e := copy(d); e[0] := 1; writeln(d[0]);
  d := nil; writeln(length(d), high(d));
  setlength(t, 2, 3); t[1, 2] := 6; setlength(t[0], 5);
  writeln(length(t), length(t[0]), length(t[1]), t[1][2], t[0][4]);
  seen[1, 1] := true; fillchar(seen, sizeof(seen), false); fillchar(a, sizeof(a), 255);
  byTruth[true] := 'yes';
  writeln(seen[1, 1], a[2], byTruth[1 < 2]);
end.
