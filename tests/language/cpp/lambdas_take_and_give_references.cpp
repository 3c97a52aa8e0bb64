int cells[2][2] = {{1, 2}, {3, 4}}, kept[2][2];
template <class Action> void each(Action action) { for (auto &row : cells) for (int i = 0; i < 2; i++) action(row[i]); }
int main() {
    each([](int &cell) { cell *= 2; });
    auto at = [&](int x, int y) -> int & { return cells[x][y]; };
    at(0, 0) += at(1, 1);
    copy(&cells[0][0], &cells[0][0] + 4, &kept[0][0]);
    cout << kept[0][0] << " " << kept[1][1] << endl; // expect: 10 8
}
