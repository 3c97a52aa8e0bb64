# A queue, and pairs as keys: shortest paths in a maze.
from collections import deque

size = 150
walls = [[(x * 7 + y * 13 + x * y) % 11 == 0 for y in range(size)] for x in range(size)]
total = 0
for start in range(1, 13):
    distance = {(start, 1): 0}
    queue = deque([(start, 1)])
    while queue:
        x, y = queue.popleft()
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            u, v = x + dx, y + dy
            if 0 <= u < size and 0 <= v < size and not walls[u][v] and (u, v) not in distance:
                distance[u, v] = distance[x, y] + 1
                queue.append((u, v))
    total += max(distance.values())
print(total)
