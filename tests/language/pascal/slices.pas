##
var a := |10, 20, 30, 40|;
Println(a[1:3], a[::-1], a[^1], a[:^1], a?[2:9]); // expect: [20,30] [40,30,20,10] 40 [10,20,30] [30,40]
a[^2] := 0;
var s := 'hello';
Println(a[2], s[1], s[2:4], s[^1], s[::-1], s.IndexOf('e'), Pos('e', s)); // expect: 0 h el o olleh 1 2
