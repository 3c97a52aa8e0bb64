void wipe(int cells[4]) { memset(cells, 0, sizeof(cells)); } // expect warning: is a pointer
int main() {
    int cells[4] = {1, 2, 3, 4};
    wipe(cells);
    cout << cells[1] << cells[2] << endl; // expect: 03
}
