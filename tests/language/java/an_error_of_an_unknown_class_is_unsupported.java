import java.util.*;
try { new ArrayList<Integer>().iterator().next(); }
catch (NoSuchElementException error) { } // expect error: `catch (NoSuchElementException)` is not supported
