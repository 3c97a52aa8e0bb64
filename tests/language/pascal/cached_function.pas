##
[cache]
function Ways(n: integer): int64 := n < 2 ? 1 : Ways(n - 1) + Ways(n - 2);
Println(Ways(80)); // expect: 37889062373143906
