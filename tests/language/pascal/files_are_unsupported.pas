var f: text; // expect error: files are not supported
begin
end.
