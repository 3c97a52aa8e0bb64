##
type Way = (up, down);
var (x, way) := (2.5, down);
Println($'{x:f2}|{1 + 2,3}|{way}|{{x}}|{x > 1 ? 1 : 0}|it''s'); // expect: 2.50|  3|down|{x}|1|it's
Println("double", way.ToString); // expect: double down
