try { } catch (StackOverflowError error) { } // expect error: `catch (StackOverflowError)` is not supported
