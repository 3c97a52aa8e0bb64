struct Loud { int size; Loud() {} Loud(const Loud &) { cout << "copy"; } };
int main() {
    Loud loud;
    auto size = [=]() { return loud.size; }; // expect error: `Loud(const Loud &), [=]` is not supported
}
