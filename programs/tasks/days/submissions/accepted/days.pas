var month, year: integer;
begin
  read(month, year);
  if month in [4, 6, 9, 11] then writeln(30)
  else if month <> 2 then writeln(31)
  else if (year mod 4 = 0) and (year mod 100 <> 0) or (year mod 400 = 0) then writeln(29)
  else writeln(28)
end.
