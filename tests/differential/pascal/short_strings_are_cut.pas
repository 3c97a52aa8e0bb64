type Code = string[2];
  Pupil = record name: string[4]; mark: integer end;
var key: Code; best: Pupil; long: string;
begin
  long := 'abcdef';
  key := long;
  best.name := long + 'g';
  with best do writeln(key, ' ', name, ' ', length(long));
  key := 'z';
  writeln(key, 5:-3, '|');
end.
