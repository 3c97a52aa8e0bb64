class Base:
    count = 0
class Heir(Base):
    pass
print(Heir.count)  # expect: 0
Heir.count = 1  # expect error: only inherits it is not supported
