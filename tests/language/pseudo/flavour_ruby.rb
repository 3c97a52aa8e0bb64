def odd_one?(n)
  return false if n.zero?
  n % 2 == 1
end

cells = []
4.times do |i|
  next unless odd_one?(i)
  cells << i
end
(0...2).each { |i| cells << 7 / 2 }
n = 0
n += 1 while n < 3
doubled = cells.map { |v| v * 2 }.reject { |v| v == 2 }
puts "#{doubled} #{n} #{:up} #{cells[9] || 0}" # expect: [6, 6, 6] 3 up 0
