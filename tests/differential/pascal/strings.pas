program Strings;
uses SysUtils, StrUtils;
var s, t: string; c: char; i, code: integer; r: real; counts: array['a'..'e'] of integer;
begin
  s := 'it''s ' + 'a' + #32 + 'ball';
  writeln(s, length(s), s[1], s[length(s)]);
  t := s; t[1] := 'I';
  writeln(s, ' ', t, ' ', copy(s, 8, 100), ' ', pos('a', s), ' ', pos('z', s));
  delete(t, 3, 2); insert('was', t, 4);
  writeln(t, ' ', upcase(t), ' ', upcase('q'), ' ', LowerCase('UP'), ' ', concat('a', 'b', 'c'));
  c := 'a'; inc(c, 2);
  writeln(c, succ(c), pred(c), ord(c), chr(65), c + c, char(66), integer('A'));
  for c := 'e' downto 'a' do begin write(c); counts[c] := ord(c) - ord('a') end;
  writeln(counts['d']);
  str(42:4, s); val('17', i, code); writeln(s, i + 1, code);
  val('1x', i, code); writeln(code);
  val('2.5', r, code); writeln(r:0:1);
  writeln(IntToStr(5) + '!', StrToInt('-12') + 1, StrToIntDef('no', 7), '[', Trim('  a b '), ']');
  writeln(Format('%d %s %5.2f|%-4d|%3s|%.3d', [1, 'up', 2.5, 7, 'a', 5]));
  writeln(StringReplace('a-b-c', '-', '+', [rfReplaceAll]), StringReplace('a-b-c', '-', '+', []), ReverseString('abc'));
  writeln(StringOfChar('*', 3), DupeString('ab', 2), LeftStr('hello', 2), RightStr('hello', 2), BoolToStr(true, true));
  s := 'u';
  writeln(s = 'u', 'abc' < 'abd', s[1] = 'u', s[1] in ['a'..'z'], s <> '');
  case s of
    'up', 'u': writeln('upwards');
    'down': writeln('downwards');
  else
    writeln('elsewhere');
  end;
  for c in 'xy' do write(c, '.');
  setlength(t, 2);
  writeln(t, FloatToStr(1.5));
end.
