program Classes;
type
  TCounter = class
  private
    FCount: integer;
    procedure SetCount(value: integer);
  public
    constructor Create(start: integer);
    procedure Bump; virtual;
    function Twice: integer;
    property Count: integer read FCount write SetCount;
  end;
  TLoud = class(TCounter)
    constructor Create;
    procedure Bump; override;
  end;

constructor TCounter.Create(start: integer); begin inherited Create; FCount := start end;
procedure TCounter.SetCount(value: integer); begin if value >= 0 then Self.FCount := value end;
procedure TCounter.Bump; begin inc(FCount) end;
function TCounter.Twice: integer; begin Twice := 2 * Count end;
constructor TLoud.Create; begin inherited Create(100) end;
procedure TLoud.Bump; begin inherited Bump; write('bump ') end;

var a, b: TCounter;
begin
  a := TCounter.Create(1); b := a; b.Bump; a.Count := -5;
  writeln(a.Count, a.Twice, a = b);
  b := TLoud.Create; b.bump;
  writeln(b.count, b is TLoud, a is TLoud, a = b);
  a.Free;
end.
