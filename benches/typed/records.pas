type Ball = record x, y, dx, dy: longint end;
var
  balls: array[0..999] of Ball;
  i, turn: longint;
  total: int64;

procedure roll(var b: Ball);
begin
  b.x := b.x + b.dx;
  b.y := b.y + b.dy;
  if (b.x < 0) or (b.x > 1000) then b.dx := -b.dx;
  if (b.y < 0) or (b.y > 1000) then b.dy := -b.dy
end;

begin
  for i := 0 to 999 do
  begin
    balls[i].x := i; balls[i].y := i * 7 mod 1000; balls[i].dx := i mod 9 - 4; balls[i].dy := i mod 5 - 2
  end;
  total := 0;
  for turn := 1 to 2500 do
    for i := 0 to 999 do
    begin
      roll(balls[i]);
      total := total + balls[i].x - balls[i].y
    end;
  writeln(total)
end.
