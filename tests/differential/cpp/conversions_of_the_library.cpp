#include <bits/stdc++.h>
using namespace std;

template <class T = double, class Rest = vector<int>> struct Box {
    T value;
    T half() { value = 1; return value / 2; }
};

string kind(bool) { return "bool"; }
string kind(string) { return "string"; }

int main() {
    Box<> plain;
    Box<int, vector<double>> whole;
    cout << plain.half() << " " << whole.half() << " " << kind("x") << "\n";

    function<double(int)> widened = [](int number) { return number; };
    function<int(int)> cut = [](int number) { return number * 1.5; };
    optional<double> maybe = 1;
    vector<long long> large = {3000000000, 3000000000};
    cout << widened(1) / 2 << " " << cut(3) << " " << *maybe / 2 << " " << accumulate(large.begin(), large.end(), 0) << "\n";
    priority_queue<unsigned> queue;
    queue.push(1);
    cout << queue.top() - 2 << " " << set<int>{1}.count(1) - 2 << "\n";

    vector<unsigned> counts = {1, 5};
    cout << count_if(counts.begin(), counts.end(), [](auto count) { return count - 2 > 10; }) << "\n";

    string text("abcdef", 2);
    text.append("xyz", 1).append(string("xyz"), 1);
    cout << text;
    text = 66;
    cout << text << "\n";

    int number = 0, next = 7;
    stringstream("99999999999 1") >> number >> next;
    cout << number << " " << next << "\n";

    vector<int> items = {3, 1};
    const int &first = items[0];
    for (const auto &item : items) {
        items[0] = 7;
        cout << item << first;
    }
    cout << "\n";
}
