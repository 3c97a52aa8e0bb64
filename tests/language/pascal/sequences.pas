function Odds(n: integer): sequence of integer;
begin
  for var i := 1 to n step 2 do yield i;
  yield sequence Range(100, 101);
end;

begin
  Odds(5).Println; // expect: 1 3 5 100 101
  var squares := (1..4).Select(x -> x * x);
  Println(squares.Sum, squares.Count, squares.Where(x -> x.IsEven).JoinToString('+')); // expect: 30 4 4+16
  Println(Arr(1, 1, 2, 1).AdjacentGroup.Select(run -> run.Count)); // expect: [2,1,1]
  Println((0..1).Cartesian(5..6).MaxBy(\(a, b) -> b - a)); // expect: (0,6)
  foreach var c in 'a'..'c' index i do Write(c, i);
  Writeln; // expect: a0b1c2
  var a := Arr(1, 2, 3);
  Println(a.Reverse.First, a[0], a + |4|, |0| * 2); // expect: 3 1 [1,2,3,4] [0,0]
end.
