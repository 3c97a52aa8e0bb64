from contextlib import contextmanager


@contextmanager
def named(name):
    print("enter", name)
    try:
        yield name * 2
    finally:
        print("leave", name)


class Quiet:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        print("failed" if kind else "fine")
        return True


def early():
    with named("a") as first, named("b"):
        return first


print(early())
with Quiet():
    print([][1])
with Quiet():
    pass
