begin
  var m := MatrGen(2, 3, (i, j) -> 10 * i + j);
  var other := Copy(m);
  other[0, 0] := 7;
  Println(m[0, 0], m.RowCount, m.ColCount, m.Length, m.Col(1), m.Row(1).Sum); // expect: 0 2 3 6 [1,11] 33
  m.SetCol(0, |5, 6|);
  Swap(m[0, 0], m[1, 2]);
  Println(m.ElementsByRow); // expect: [12,1,2,6,11,5]
  var marks := new boolean[2, 2];
  var twin := marks.Clone as array [,] of boolean;
  marks[1, 0] := True;
  Println(marks.ElementsByRow.CountOf(True), twin[1, 0], marks.GetLength(1)); // expect: 1 False 2
  marks.ForEach((mark, i, j) -> Write(mark ? i : j));
  Writeln; // expect: 0111
end.
