#define N 3
int main() {
    create(table, N, N, matrix);
    create(waiting, queue);
    table[2][2] = 5;
    waiting.push(table[2][2]);
    waiting.push(table[0][0]);
    waiting.pop();
    cout << table[2][2] << waiting.front() << endl; // expect: 50
}
