func half(of n: Int, _ round: Int) -> Int {
    guard n > 0, round >= 0 else { return 0 }
    return (n + round) / 2
}
var halves = [Int]()
for n in 0..<4 where n != 2 { halves.append(half(of: n, 1)) }
var best = (place: 0, value: 0)
for (i, v) in halves.enumerated() { if v > best.value { best = (i, v) } }
let pair = (7, 8)
print("\(best.place) \(best.value) \(pair.1)") // expect: 2 2 8
