program ChangesInPlace;
type Row = array of integer;
var own, first, second: Row;
    table, kept: array of Row;
    s, other: string;
    words: array[1..2] of string;
    i: integer;

procedure Push(var items: Row; item: integer);
begin
  SetLength(items, Length(items) + 1);
  items[High(items)] := item;
end;

procedure GrowCopy(copied: Row);
begin
  SetLength(copied, 9);
  copied[0] := -1;
end;

procedure ShowAfterChange(text: string);
begin
  Delete(s, 1, 1);
  writeln(text, ' ', s);
end;

function Spoilt(text: string): string;
begin
  text[1] := '*';
  Result := text;
end;

function Letter(text: string; at: integer): char;
begin
  Result := text[at];
end;

begin
  for i := 1 to 100 do Push(own, i);
  SetLength(own, 2);
  SetLength(own, 3);
  writeln(Length(own), ' ', own[1], ' ', own[2]);

  SetLength(first, 1);
  second := first;
  SetLength(first, 2);
  first[0] := 5;
  GrowCopy(first);
  writeln(Length(first), ' ', first[0], ' ', Length(second), ' ', second[0]);

  SetLength(table, 2);
  SetLength(table[0], 1);
  kept := Copy(table);
  SetLength(table[0], 4);
  writeln(Length(table[0]), ' ', Length(table[1]), ' ', Length(kept[0]));

  s := 'abcdef';
  other := s;
  words[1] := s;
  Delete(s, 2, 2);
  Insert('xy', words[1], 3);
  Insert(other, other, 2);
  SetLength(other, 9);
  ShowAfterChange(s);
  writeln(Spoilt(s), ' ', Letter(s, 1), ' ', s, ' ', other, ' ', words[1], '|', words[2], '|');
end.
