struct Cell {
    Cell() {}
    Cell(const Cell &other) { cout << "copied"; } // expect error: vector<Cell>` is not supported
};
vector<Cell> cells(2);
