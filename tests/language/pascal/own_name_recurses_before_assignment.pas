var left: integer;
function Drain: integer;
begin
  dec(left);
  if left = 0 then Drain := 0 else Drain := 1 + Drain
end;
begin
  left := 4;
  writeln(Drain); // expect: 3
end.
