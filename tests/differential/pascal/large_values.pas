type
  Row = array of integer;
  Bag = record items: Row; name: string end;
var
  a, b: Row;
  p, q: Bag;
  g, h: array of Row;
  z, y: set of byte;
  s, t: string;
  i, count: integer;

procedure push(var items: Row; k: integer);
begin
  SetLength(items, Length(items) + 1);
  items[High(items)] := k
end;

procedure keep(items: Row);
begin
  b := items
end;

procedure add(k: byte);
begin
  z := z + [k]
end;

function upto(n: integer): Row;
var k: integer;
begin
  Result := nil;
  for k := 1 to n do push(Result, k)
end;

begin
  for i := 1 to 5 do push(a, i);
  b := a; push(a, 6); a[0] := 9;
  write(Length(b), b[0], ' ');
  keep(a); push(a, 7);
  write(Length(b), ' ');
  for i := 1 to 3 do SetLength(p.items, i);
  q := p; SetLength(p.items, 8); push(q.items, 1);
  write(Length(p.items), Length(q.items), ' ');
  SetLength(g, 2); push(g[0], 1); push(g[0], 2);
  h := Copy(g); push(g[0], 3);
  a := upto(4); b := a; push(b, 1);
  writeln(Length(h[0]), Length(g[0]), Length(a), Length(b));

  z := [];
  for i := 1 to 60 do z := z + [i];
  y := z; z := z - [3, 4]; z := [100] + z;
  count := 0;
  for i in z do begin add(i + 101); count := count + 1 end;
  writeln(count, ' ', 3 in y, ' ', 100 in y, ' ', 3 in z, ' ', z * [4, 5, 100] = [5, 100]);

  s := '';
  for i := 1 to 100 do s := Concat(s, 'abc');
  t := s; t[2] := '!'; p.name := s; s := s + 'd'; p.name := p.name + 'e'; q := p; Delete(q.name, 1, 1);
  writeln(Copy(s, 1, 3), Copy(t, 1, 3), s[301], p.name[301], Length(t), Length(p.name), q.name[1], ' ', t = s)
end.
