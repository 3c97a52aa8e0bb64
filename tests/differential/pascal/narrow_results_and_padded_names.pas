type Colour = (Red, Green);
var small: byte; large: longint;
procedure show(number: integer); overload; begin writeln('whole') end;
procedure show(number: real); overload; begin writeln('real') end;
begin
  show(small * 0 + 1);
  small := 3;
  large := 100000;
  writeln(not small, ' ', sqr(large), ' ', large * large);
  writeln(Green:7, '|');
end.
