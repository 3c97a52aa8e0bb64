##
function Square(x: integer) := x * x;
procedure Greet(name: string) := Println('hello', name);
var (a, b) := (1, 2);
(a, b) := (b, a);
Println(Square(a), b); // expect: 4 1
Greet('you'); // expect: hello you
loop 3 do Write('*');
Writeln(7 / 2, ' ', 6 / 2, ' ', 2 ** 3, ' ', a > b); // expect: ***3.5 3 8 True
Println(a > b ? 'yes' : 'no', if a < b then 1 else 0); // expect: yes 0
