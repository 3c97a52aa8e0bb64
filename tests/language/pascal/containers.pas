begin
  var cells := new HashSet<(integer, integer)>;
  cells += (1, 2);
  cells.Add((1, 2));
  cells += HSet((3, 4));
  Println(cells.Count, (3, 4) in cells, (4, 3) not in cells); // expect: 2 True True
  var steps := Dict(('up', (0, 1)), ('down', (0, -1)));
  var (dx, dy) := steps['down'];
  foreach var pair in steps do Write(pair.Key, pair.Value[1], ' ');
  Writeln(dy); // expect: up1 down-1 -1
  var todo := new Queue<integer>;
  todo.Enqueue(1); todo.Enqueue(2);
  var all := new List<integer>;
  while todo.Count > 0 do all += todo.Dequeue;
  all.Reverse;
  Println(all); // expect: [2,1]
  var counts := new Dictionary<char, integer>;
  foreach var c in 'abb' do counts[c] := counts.Get(c) + 1;
  Println(counts['b']); // expect: 2
end.
