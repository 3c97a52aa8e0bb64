stock Twice(n)
{
    new sum = n, spare;
    for (new i; i < n; i++) sum++;
    return sum + spare;
}
print(Twice(2)); // expect: 4
