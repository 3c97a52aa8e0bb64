class A:
    count = 0
class B:
    pass
class C(A, B):  # expect error: a class with several parents
    pass
