program Records;
type
  TPoint = record x, y: integer end;
  TMove = record from: TPoint; dir: string; cells: array[1..2] of integer end;
  PNode = ^TNode;
  TNode = record value: integer; next: PNode end;
const steps: array[0..1] of TPoint = ((x: 0; y: 1), (x: -1; y: 0));
var a, b: TMove; all: array[1..2] of TMove; head, node: PNode; i, x: integer;
  loose: array[1..2] of record p, q: integer end;

function Make(x, y: integer): TPoint;
begin Make.x := x; Make.y := y end;
procedure Exchange(var p, q: integer);
var t: integer;
begin t := p; p := q; q := t end;

begin
  a.from := Make(1, 2); a.dir := 'up'; a.cells[1] := 5;
  b := a; b.from.x := 9; b.cells[1] := 6;
  writeln(a.from.x, b.from.x, a.cells[1], b.cells[1], steps[1].x);
  x := 100; i := 1;
  with all[i], from do begin i := 2; x := 3; y := x + 1; dir := 'left' end;
  writeln(all[1].from.y, all[1].dir, x, all[2].from.x);
  Exchange(a.from.x, all[1].from.y); writeln(a.from.x, all[1].from.y);
  loose[2].q := 8; writeln(loose[1].q, loose[2].q);
  head := nil;
  for i := 1 to 3 do begin new(node); node^.value := i; node^.next := head; head := node end;
  while head <> nil do begin write(head^.value); node := head; head := head^.next; dispose(node) end;
  writeln;
end.
