program Mirror(Input, Output);
uses Math;
var
  letter: char;

procedure Reverse(var source, target: text);
var
  own: char;
begin
  if not Eoln(source) then
  begin
    Read(source, own);
    Reverse(source, target);
    Write(target, own);
  end;
end;

begin
  Reverse(Input, Output);
  while not Eof(Input) do
  begin
    Read(Input, letter);
    Write(Output, letter);
  end;
  Writeln(Output, RoundTo(1.0567, -2):0:3);
end.
