program Control;
uses SysUtils;
label 10, done;
var i, j, n: integer;
begin
  n := 3;
  for i := 1 to n do begin n := 10; write(i) end;
  for i := 3 downto 1 do begin if i = 2 then continue; write(i) end;
  for i := 1 to 0 do write('never');
  for i := 1 to 9 do case i of 1, 2: write('a'); 3..4: ; 5: break; else write('b') end;
  writeln(i);
  if n > 0 then if n > 50 then write('x') else write('y');
  case n of 10: if n = 0 then write('no'); else write('else') end;
  i := 0;
  repeat inc(i); if i = 2 then continue; write(i) until i >= 3;
  10: dec(i);
  if i > 0 then goto 10;
  for i := 1 to 3 do for j := 1 to 3 do if i * j = 4 then goto done;
  writeln('not reached');
  done: writeln(' ', i, j);
  try
    try n := StrToInt('x') finally write('finally ') end;
  except
    on E: EConvertError do writeln('caught');
  end;
  try raise Exception.Create('own') except on E: Exception do writeln(E.Message) end;
  j := 0;
  try writeln(n div j) except writeln('zero') end;
  halt;
  writeln('after halt');
end.
