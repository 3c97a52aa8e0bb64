try { "a".charAt(3); }
catch (ArrayIndexOutOfBoundsException error) { } // expect error: is not supported
catch (StringIndexOutOfBoundsException error) { }
