##
function UpTo(n: integer): sequence of integer;
begin
  for var i := 1 to n do yield i;
end;
function Twice(n: integer): sequence of integer;
begin
  yield sequence UpTo(n);
  yield sequence UpTo(n);
end;
var numbers := UpTo(3);
Println(numbers.Count, numbers.Sum); // expect: 3 6
Twice(2).Println; // expect: 1 2 1 2
