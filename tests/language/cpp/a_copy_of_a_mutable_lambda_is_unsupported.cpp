int main() {
    int count = 0;
    auto next = [count]() mutable { return ++count; };
    auto other = next; // expect error: is not supported
    cout << other() << next();
}
