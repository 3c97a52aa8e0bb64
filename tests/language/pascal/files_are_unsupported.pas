var f: text;
begin
  assign(f, 'a.txt'); // expect error: files are not supported
end.
