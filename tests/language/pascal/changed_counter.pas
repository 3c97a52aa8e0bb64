begin
  for var i := 1 to 6 do
  begin
    Write(i);
    if i = 2 then i := 4;
  end;
  Writeln; // expect: 1256
end.
