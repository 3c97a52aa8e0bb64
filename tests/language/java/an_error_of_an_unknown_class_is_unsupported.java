import java.util.*;
try { new TreeSet<Integer>().first(); }
catch (NoSuchElementException error) { } // expect error: `catch (NoSuchElementException)` is not supported
