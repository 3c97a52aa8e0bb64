uses crt, sysutils, math;
var third: single; count: longint;
begin
  third := 1 / 3;
  writeln(third, ' ', sizeof(count), sizeof(byte), sizeof(real), ' ', Red + 1);
  writeln(IntToHex(255, 4), ' ', FloatToStrF(2.5, ffFixed, 8, 2), ' ', Sinh(1):0:3);
end.
