uses School;
var wide: int64;
    count := 100000;
function Total(params items: array of integer) := items.Sum;
begin
  wide := count * count;
  Println(wide, int64(count) * count); // expect: 1410065408 10000000000
  var product: BigInteger := 1;
  for var i := 1 to 25 do product *= i;
  Println(product, 2bi ** 70); // expect: 15511210043330985984000000 1180591620717411303424
  var third: single := 1 / 3;
  Println(third, 1e20); // expect: 0.3333333 1E+20
  Println(Total(1, 2), Total(Arr(3, 4))); // expect: 3 7
  (0 + Arr(1) + 2).Println; // expect: 0 1 2
  Println(Bin(10), Hex(255), Dec('zz', 36), ToBase(8, 3)); // expect: 1010 FF 1295 22
  Println(12.Divisors, 97.IsPrime, Primes(10, 20), 360.Factorize); // expect: [1,2,3,4,6,12] True [11,13,17,19] [2,2,2,3,3,5]
  Println('1111'.Replace('11', '2', 1), 'a1b22'.MatchValues('\d+')); // expect: 211 [1,22]
  Println(Dict(KV(1, 2), KV(3, 4))); // expect: {(1,2),(3,4)}
end.
