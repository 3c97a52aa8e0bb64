const M = 1000000007;
var
  total: int64;
  i: longint;

function raised(base, exponent: int64): int64;
var product: int64;
begin
  product := 1;
  while exponent > 0 do
  begin
    if odd(exponent) then product := product * base mod M;
    base := base * base mod M;
    exponent := exponent div 2
  end;
  raised := product
end;

begin
  total := 0;
  for i := 1 to 150000 do total := (total + raised(i, M - 2)) mod M;
  writeln(total)
end.
