from collections import deque

q = deque()
for i in range(200):
    q.appendleft(i)
    q.append(-i)
    if i % 3 == 0:
        q.popleft()
q.rotate(5)
q.rotate(-17)
print(len(q), q[0], q[-1], q[40], sum(q), list(q)[:4])
while len(q) > 3:
    q.popleft()
print(list(q))

s = "яz" * 100
first, second = s + "а", s + "б"
longer = first + "в"
print(len(s), s[-1], first[-1], second[-1], longer[-2:], longer[33], first == s + "а", {first: 1}[s + "а"], first == "")
print(longer.find("а"), longer.rfind("я"), longer.find("я", 51), longer[190::3], longer[5:0:-2], longer.endswith("ав"))
