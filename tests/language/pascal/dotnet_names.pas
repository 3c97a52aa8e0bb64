begin
  (var a, var b) := (System.Math.Abs(-2), (new Random).Next(1));
  var none: array of integer;
  var empty := new List<integer>;
  Println(a, b, none = nil, empty = nil); // expect: 2 0 True False
end.
