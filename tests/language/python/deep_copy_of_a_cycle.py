import copy
ring = [1]
ring.append(ring)
twin = copy.deepcopy(ring)
print(twin[1] is twin, twin is ring)  # expect: True False
