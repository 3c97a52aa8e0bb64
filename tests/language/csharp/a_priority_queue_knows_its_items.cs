var queue = new PriorityQueue<(long, int), long>();
queue.Enqueue((2000000000, 1), 5);
var (distance, vertex) = queue.Dequeue();
Console.WriteLine(distance + 2000000000); // expect: 4000000000
