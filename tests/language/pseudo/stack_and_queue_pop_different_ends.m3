create(s, stack); create(q, queue)
for i in 1..3 { push(s, i); q.push(i) }
print(pop(s), s.top(), q.pop(), top(q), size(q), q.size, q.empty())    # expect: 3 2 1 2 2 2 false
