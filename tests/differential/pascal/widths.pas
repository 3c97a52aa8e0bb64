var
  small: longint;
  large: qword;
  first, second: array of integer;
begin
  small := -8;
  large := 1;
  large := large shl 63;
  writeln(small shr 1, ' ', small * 1000000000, ' ', large + 1);
  SetLength(first, 2);
  SetLength(second, 2);
  writeln(first = second);
end.
