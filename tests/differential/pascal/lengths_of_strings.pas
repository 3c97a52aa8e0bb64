const Width = 3;
type Short = string[Width];
var
  names: array[1..2] of Short;
  word: string[2] = 'abc';

function Echo(given: Short): Short;
var word: string;
begin
  word := 'unbounded';
  writeln(given, ' ', word);
  Echo := word
end;

begin
  names[1] := 'abcdef';
  names[2] := 'ab';
  names[2] += 'cd';
  writeln(names[1], ' ', names[2], ' ', word);
  writeln(Echo('parameter'))
end.
