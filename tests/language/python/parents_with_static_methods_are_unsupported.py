class A:
    @staticmethod
    def make():
        pass
class B:
    pass
class C(A, B):  # expect error: a class with several parents
    pass
