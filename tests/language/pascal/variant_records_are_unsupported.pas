type Number = record
  case whole: boolean of // expect error: `case` part is not supported
    true: (i: integer);
    false: (r: real);
end;
begin
end.
