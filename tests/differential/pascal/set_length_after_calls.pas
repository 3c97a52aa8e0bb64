type
  Row = array of integer;
  Keeper = class
    kept: Row;
    procedure keep(a: Row);
    function head(a: Row): integer;
    procedure grow(var a: Row);
  end;

procedure Keeper.keep(a: Row); begin kept := a end;
function Keeper.head(a: Row): integer; begin head := a[0] end;
procedure Keeper.grow(var a: Row); begin SetLength(a, Length(a) + 1) end;

procedure push(var items: Row); begin SetLength(items, Length(items) + 1) end;
function longer(own: Row): integer; begin push(own); longer := Length(own) end;
function shorter(a: Row): integer; begin SetLength(a, 1); shorter := Length(a) end;

var a, b, c: Row; k: Keeper;
begin
  k := Keeper.Create;
  SetLength(a, 2);
  k.keep(a);
  SetLength(a, 3);
  writeln(Length(k.kept), k.head(a), shorter(a), Length(a));
  push(b);
  writeln(longer(b), Length(b));
  k.grow(b);
  c := b;
  k.grow(b);
  writeln(Length(b), Length(c));
end.
