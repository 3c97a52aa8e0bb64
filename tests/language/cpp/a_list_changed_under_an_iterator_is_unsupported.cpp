void add(list<int> &items) { items.push_front(0); }
int main() {
    list<int> items{1};
    auto first = items.begin();
    add(items); // expect error: is not supported
}
