// given flags: --dialect cpp
int main() {
    bool ready = true;
    If (ready) { cout << 1; } // expect error: is not a keyword
}
