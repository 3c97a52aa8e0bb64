##
var orders := Arr(1, 2, 3).Permutations;
Println(orders.Count, orders.Count(order -> order[0] = 1)); // expect: 6 2
