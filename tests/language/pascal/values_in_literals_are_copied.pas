type Point = record x, y: integer end;
begin
  var p: Point;
  var s := 'a';
  var kept := (p, s);
  var listed := |p|;
  var filled := ArrFill(2, p);
  p.x := 1; s += 'b'; filled[0].y := 2;
  Println(kept[0].x, kept[1], listed[0].x, filled[1].y); // expect: 0 a 0 0
  (p, s) := kept;
  Println(p.x, s); // expect: 0 a
end.
