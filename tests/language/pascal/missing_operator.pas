var x, y: integer;
begin
  x := 2 y; // expect error: operator is missing
end.
