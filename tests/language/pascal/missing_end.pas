// expect error: some block is still open
begin
  if 1 > 0 then begin
    writeln(1);
end.
