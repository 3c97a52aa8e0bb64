operator := (text: string): real; // expect error: `operator` is not supported
begin
end;
begin
end.
