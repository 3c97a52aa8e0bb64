int total = 1;
void show(const int &number) { total = 5; cout << number; }
int main() { show(total); } // expect error: show(const int &)
