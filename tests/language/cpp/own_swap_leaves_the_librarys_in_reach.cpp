int cells[2][2] = {{1, 2}, {3, 4}};
void swap(int x, int y, int nx, int ny) { swap(cells[x][y], cells[nx][ny]); }
int main() {
    swap(0, 0, 1, 1);
    cout << cells[0][0] << cells[1][1] << endl; // expect: 41
}
