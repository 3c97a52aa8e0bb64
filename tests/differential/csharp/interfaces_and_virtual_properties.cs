using System;

class Program {
    interface IFlier { }
    interface IBird : IFlier { }
    class Animal { public virtual string Sound { get; set; } = "none"; public string Kind = "animal"; }
    class Crow : Animal, IBird { public override string Sound { get { return "caw"; } } public new string Kind = "crow"; }

    static void Main() {
        foreach (Animal animal in new[] { new Animal(), new Crow() })
            Console.WriteLine($"{animal is IFlier} {(animal as IBird) == null} {animal.Sound} {animal.Kind}");
    }
}
