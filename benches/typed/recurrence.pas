{$H+}
uses math;
const n = 1500;
var
  a, b: string;
  best: array[0..n, 0..n] of longint;
  i, j: longint;
begin
  for i := 0 to n - 1 do
  begin
    a := a + chr(ord('a') + i * i mod 7);
    b := b + chr(ord('a') + i * 5 mod 11)
  end;
  for i := 1 to n do
    for j := 1 to n do
      if a[i] = b[j] then best[i, j] := best[i - 1, j - 1] + 1
      else best[i, j] := max(best[i - 1, j], best[i, j - 1]);
  writeln(best[n, n])
end.
