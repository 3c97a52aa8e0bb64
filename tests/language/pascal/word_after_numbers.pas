// given input: 1 2
// given input: 3 4 down
begin
  var (x, y) := ReadInteger2;
  Writeln('[', ReadString, ']'); // expect: []
  (x, y) := ReadInteger2;
  Writeln('[', ReadString, ']'); // expect: [ down]
end.
