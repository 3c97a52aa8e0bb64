var a: array[-1..2] of integer;
begin
  a[3] := 1; // expect error: from -1 to 2
end.
