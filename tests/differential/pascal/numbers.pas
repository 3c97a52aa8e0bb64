program Numbers;
uses Math;
var i, n: integer; b: byte; w: word; big: int64; r: real; ok: boolean;
begin
  writeln(7 div 2, ' ', -7 div 2, ' ', 7 mod -2, ' ', -7 mod 2);
  writeln(7 / 2:0:2, ' ', 2 / 3:8:3, '|', 42:5, '|', 'ab':4, '|', true:6);
  writeln(round(2.5), ' ', round(3.5), ' ', round(-2.5), ' ', trunc(-2.7), ' ', floor(-2.2), ' ', ceil(2.2));
  writeln(abs(-3), ' ', sqr(5), ' ', sqrt(16):0:1, ' ', frac(2.75):0:2, ' ', int(2.75):0:1, ' ', power(2, 10):0:0);
  n := 12;
  writeln(n and 10, ' ', n or 3, ' ', n xor 5, ' ', not n, ' ', 1 shl 4, ' ', n shr 2, ' ', $FF);
  if n and 1 = 0 then writeln('even');
  ok := (n > 3) xor (n > 5);
  writeln(ok, ' ', not ok, ' ', odd(n), ' ', ord(ok), ' ', false < true);
  b := 250; inc(b, 10); w := 0; dec(w);
  writeln(b, ' ', w, ' ', high(integer), ' ', low(shortint), ' ', high(byte), ' ', maxint);
  big := 1;
  for i := 1 to 20 do big := big * i;
  writeln(big);
  r := 3;
  writeln(r, -r / 8, ' ', r:12);
  writeln(max(3, 9), ' ', min(3, 9), ' ', sign(-4), ' ', succ(5), ' ', pred(5), ' ', pi:0:5, ' ', 2.5:0:0, ' ', 0.125:0:2);
  writeln(InRange(3, 0, 3), ' ', EnsureRange(9, 0, 5), ' ', IfThen(n > 0, 1, 2), ' ', exp(ln(8)):0:3);
end.
