type Row = array[1..3500] of longint;
var
  items: Row;
  i: longint;

procedure order(var items: Row; count: longint);
var i, j, kept: longint;
begin
  for i := 0 to count - 1 do
    for j := 1 to count - i - 1 do
      if items[j] > items[j + 1] then
      begin
        kept := items[j]; items[j] := items[j + 1]; items[j + 1] := kept
      end
end;

begin
  for i := 1 to 3500 do items[i] := (i - 1) * 7919 mod 10007;
  order(items, 3500);
  writeln(items[1001])
end.
