function f(n)
    if n > 5: result = 1
    f = n
function g(n)
    if n > 5: result = 1
    n + 1
print(f(1), g(1)) # expect: 1 2
