struct Guard {
    ~Guard() { set(0, 0, 1); } // expect error: `~Guard()` is not supported
};
