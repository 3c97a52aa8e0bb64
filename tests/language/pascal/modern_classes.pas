type
  Cell = auto class
    x, y: integer;
  end;
  Counter = class
    private total := 0;
    public
      constructor(start: integer) := total := start;
      procedure Add(n: integer := 1);
      begin
        total += n;
      end;
      function Twice := total * 2;
      property Value: integer read total;
  end;

function Halved(Self: integer): integer; extensionmethod := Self div 2;
function Larger<T>(a, b: T; better: (T, T) -> boolean): T := better(a, b) ? a : b;

begin
  var c := new Counter(5);
  c.Add;
  c.Add(4);
  Println(c.Twice, c.Value.Halved, new Cell(1, 2) = new Cell(1, 2)); // expect: 20 5 True
  Println(Larger(1, 2, (a, b) -> a > b)); // expect: 2
end.
