class Bird:
    def sound(self):
        return "first"


def listen():
    return Bird().sound()


early = Bird()
print(listen())


class Bird(Bird):
    def sound(self):
        return "second after " + super().sound()


print(early.sound(), listen(), type(early).__name__, isinstance(early, Bird))


def single(kind):
    made = kind()
    return lambda: made


@single
class Only:
    pass


print(Only() is Only())
place = "global"


def outer():
    place = "local"

    def change():
        global place
        place = "changed"

    change()
    print(place)


outer()
print(place)
