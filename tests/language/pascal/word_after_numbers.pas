// given input: 1 2
// given input: up
// given input: 3 4 down
begin
  var (x, y) := ReadInteger2;
  Writeln('[', ReadString, ']'); // expect: [up]
  (x, y) := ReadInteger2;
  Writeln('[', ReadString, ']'); // expect: [ down]
end.
