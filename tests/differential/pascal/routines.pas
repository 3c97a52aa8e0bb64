program Routines;
var calls: integer = 0;

function IsOdd(n: integer): boolean; forward;
function IsEven(n: integer): boolean;
begin if n = 0 then exit(true); IsEven := IsOdd(n - 1) end;
function IsOdd(n: integer): boolean;
begin if n = 0 then IsOdd := false else IsOdd := IsEven(n - 1) end;

function SumTo(n: integer): integer;
var i: integer;
  procedure Add(k: integer); begin SumTo := Result + k end;
begin
  Result := 0;
  for i := 1 to n do begin Add(i); if i = 4 then exit end;
end;

function Ten: integer;
var i: integer;
begin
  Ten := 0;
  for i := 1 to 4 do Ten := Ten + i;
end;

function Next: integer;
const count: integer = 0;
begin inc(count); inc(calls); Next := count end;

procedure Show(n: integer; suffix: string = '!'); overload; begin writeln('number ', n, suffix) end;
procedure Show(s: string); overload; begin writeln('text ', s) end;
procedure Divide(a, b: integer; out q, r: integer); begin q := a div b; r := a mod b end;

type TTest = function(n: integer): boolean;
function Holds(test: TTest; n: integer): boolean; begin Holds := test(n) end;

var q, r: integer;
begin
  writeln(IsEven(10), SumTo(3), SumTo(9), Ten);
  Next; Next();
  writeln(NEXT, CALLS);
  Show(1); Show(2, '?'); Show('ab');
  Divide(17, 5, q, r); writeln(q, r, Holds(@IsOdd, 3));
end.
