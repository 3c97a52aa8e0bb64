program Sets;
type TDir = (up, down, left, right); TDigits = set of 0..9;
const dx: array[TDir] of integer = (0, 0, -1, 1); Sideways = [left, right];
var d: TDir; s, t: TDigits; i: integer; letters: set of char;

function Size(items: TDigits): integer;
var i: integer;
begin
  Size := 0;
  for i in items do inc(Size);
end;

begin
  for d := low(TDir) to high(TDir) do write(d, ord(d), dx[d], d in Sideways, ' ');
  writeln(succ(up), pred(right), TDir(2), up < down);
  for d in TDir do case d of up, down: write('|'); left..right: write('-') end;
  s := [5, 1..3]; t := s; include(t, 9); exclude(t, 1);
  for i in s do write(i);
  for i in t do write(i);
  writeln(Size(s + t), Size(s * t), Size(s - t), Size([]), Size([1, 2]));
  s := s + [7]; s := s - [1, 2];
  writeln(s = [3, 5, 7], s <> [], [3] <= s, s >= t, 7 in s, not (4 in s));
  letters := ['a'..'c', 'x'];
  writeln('b' in letters, 'd' in letters, 4 in [1, 3..5], 4 in [5..1]);
end.
