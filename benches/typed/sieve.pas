const N = 5000000;
var
  crossed: array[0..N] of boolean;
  i, count: longint;
  j: int64;
begin
  count := 0;
  for i := 2 to N do
    if not crossed[i] then
    begin
      inc(count);
      j := int64(i) * i;
      while j <= N do
      begin
        crossed[j] := true;
        j := j + i
      end
    end;
  writeln(count)
end.
