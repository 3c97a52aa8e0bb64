struct Cell {
    int get() { return 1; }
    int get() const { return 2; } // expect error: `get(…), get(…) const` is not supported
};
