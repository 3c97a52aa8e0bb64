class Base { public virtual void Show() { } }
class Heir : Base { public new virtual void Show() { } } // expect error: new virtual
