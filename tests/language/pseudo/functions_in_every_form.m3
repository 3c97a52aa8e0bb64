print(a(1), b(1), c(1), d(1), e(1), f(1), g(1))    # expect: 2 3 4 5 6 7 8
def a(x): return x + 1
int b(int x) { return x + 2; }
c(x) { return x + 3 }
d(x)
    return x + 4
e(x) = x + 5
функция f(x)
    знач := x + 6
конец
function g(x: integer): integer
begin
    g := x + 7
end
