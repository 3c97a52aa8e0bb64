local Ball = {}
Ball.__index = Ball
function Ball.new(x, speed) return setmetatable({x = x, speed = speed, bounces = 0}, Ball) end
function Ball:advance(time)
  self.x = self.x + self.speed * time
  if self.x < 0 or self.x > 100 then
    self.speed = -self.speed
    self.bounces = self.bounces + 1
  end
end

local total = 0
for again = 1, 3000 do
  local balls = {}
  for i = 0, 39 do balls[i + 1] = Ball.new(i * 2.5, i - 20.5) end
  for tick = 1, 15 do
    for i = 1, #balls do balls[i]:advance(0.5) end
  end
  for i = 1, #balls do total = total + balls[i].bounces end
end
print(total)
