class Base { public virtual void Show<T>(T value) { } }
class Heir : Base { public override void Show<T>(T value) { T blank = default(T); Console.WriteLine(value + "" + blank); } }
class Program {
    static void Main() {
        Base own = new Heir();
        own.Show("word"); // expect: word
        own.Show(1); // expect error: virtual Show<T>
    }
}
