struct Guard { ~Guard() { cout << "end"; } };
Guard make() { return Guard(); } // expect error: `~Guard()` is not supported
