prices = {"tea": 1, "jam": 2}


def amounts():
    return prices.values()


held, returned = [prices.keys()], amounts()
lazy = (price for price in prices.values())
prices["jam"] = 5
print(list(lazy))
prices["egg"] = 3
print(held, returned, type(returned))
for number, (name, price) in enumerate(prices.items()):
    prices["egg"] = 9
    print(number, name, price)
pairs = prices.items()
print(dict(pairs), prices.keys() == {"tea", "jam", "egg"}, prices.values() == [1, 5, 9])
print({"tea"} < prices.keys(), held[0].isdisjoint(["oil"]))
