int main() {
    deque<int> items{1};
    int &first = items.front();
    items.push_front(0);
    cout << first; // expect error: after its collection has changed is not supported
}
