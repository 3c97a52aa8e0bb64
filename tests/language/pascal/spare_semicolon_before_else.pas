var x: integer;
begin
  x := 3;
  if x = 1 then writeln('one');
  else if x = 2 then writeln('two');
  else writeln('many'); // expect: many
end.
