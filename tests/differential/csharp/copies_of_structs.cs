using System;
using System.Collections.Generic;

namespace School {
    interface IStep { void Step(); }

    struct Counter : IStep {
        public int Count;
        public void Step() { Count++; }
    }

    class Holder {
        public Counter Property { get; set; }
        public readonly Counter Fixed;
        public Counter Field;
        public class Inner { }
    }

    class Program {
        static void Main() {
            var list = new List<Counter> { new Counter() };
            var array = new Counter[1];
            var holder = new Holder();
            list[0].Step();
            array[0].Step();
            holder.Property.Step();
            holder.Fixed.Step();
            holder.Field.Step();
            Console.WriteLine($"{list[0].Count} {array[0].Count} {holder.Property.Count} {holder.Fixed.Count} {holder.Field.Count}");

            var counter = new Counter();
            object boxed = counter;
            IStep stepper = counter;
            stepper.Step();
            counter.Count = 5;
            Console.WriteLine(((Counter)boxed).Count + " " + ((Counter)stepper).Count);
            Console.WriteLine(counter + " " + new Holder.Inner());
        }
    }
}
