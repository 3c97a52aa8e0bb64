var
  inside, row, column, turn: longint;
  total, a, b, x, y, next: double;
begin
  inside := 0;
  total := 0;
  for row := 0 to 399 do
    for column := 0 to 399 do
    begin
      a := column / 160 - 2; b := row / 200 - 1; x := 0; y := 0;
      turn := 0;
      while (turn < 100) and (x * x + y * y <= 4) do
      begin
        next := x * x - y * y + a;
        y := 2 * x * y + b;
        x := next;
        inc(turn)
      end;
      if turn = 100 then inc(inside);
      total := total + sqrt(a * a + b * b)
    end;
  writeln(inside + trunc(total))
end.
