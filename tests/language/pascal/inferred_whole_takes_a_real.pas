// PascalABC.NET would refuse this, so the variable is read as its writer meant it.
begin
  var total := 0;
  total += 0.5;
  Println(total * 3); // expect: 1.5
end.
