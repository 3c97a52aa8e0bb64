const N = 220;
var
  dist: array[0..N - 1, 0..N - 1] of longint;
  i, j, k: longint;
  total: int64;
begin
  for i := 0 to N - 1 do
    for j := 0 to N - 1 do
      if i = j then dist[i, j] := 0 else dist[i, j] := (i * 31 + j * 17) mod 1000 + 1;
  for k := 0 to N - 1 do
    for i := 0 to N - 1 do
      for j := 0 to N - 1 do
        if dist[i, k] + dist[k, j] < dist[i, j] then dist[i, j] := dist[i, k] + dist[k, j];
  total := 0;
  for i := 0 to N - 1 do
    for j := 0 to N - 1 do total := total + dist[i, j];
  writeln(total)
end.
