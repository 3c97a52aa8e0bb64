var
  n, found, turn: longint;
  column, rising, falling: array[0..39] of boolean;

procedure place(row: longint);
var x: longint;
begin
  if row = n then inc(found)
  else
    for x := 0 to n - 1 do
      if not (column[x] or rising[row + x] or falling[row - x + n]) then
      begin
        column[x] := true; rising[row + x] := true; falling[row - x + n] := true;
        place(row + 1);
        column[x] := false; rising[row + x] := false; falling[row - x + n] := false
      end
end;

function fib(k: longint): longint;
begin
  if k < 2 then fib := k else fib := fib(k - 1) + fib(k - 2)
end;

begin
  n := 10;
  for turn := 1 to 5 do place(0);
  writeln(found + fib(32))
end.
