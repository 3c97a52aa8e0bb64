try { throw new ArgumentException("no"); }
catch (Exception e) { Console.WriteLine(e); } // expect error: `ToString` is not supported on this object
