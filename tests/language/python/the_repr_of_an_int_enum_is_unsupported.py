from enum import IntEnum
class Level(IntEnum):
    LOW = 1
print(Level.LOW + 1)  # expect: 2
print([Level.LOW])  # expect error: IntEnum
