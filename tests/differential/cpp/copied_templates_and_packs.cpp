#include <chrono>
#include <iostream>
#include <sstream>
using namespace std;

template <class T> struct Box {
    T value;
    static int made;
    Box(T given) : value(given) { made++; }
    T half();
};
template <class T> int Box<T>::made = 0;
template <class T> T Box<T>::half() { return value / 2; }

template <class T> struct Holder {
    Box<T> *box = nullptr;
    void fill(T given) { box = new Box<T>(given); }
};

template <typename T, int N> struct Row {
    T items[N];
    int size() { return N; }
};

void show() { cout << "\n"; }
template <typename T, typename... Rest> void show(T first, Rest... rest) {
    cout << first << ":" << sizeof...(rest) << " ";
    show(rest...);
}
template <class... All> auto total(All... all) { return (all + ...); }
template <class... All> void joined(const All &...all) { (cout << ... << all) << endl; }

istream &take(istream &in, int &number) { return in >> number; }

int main() {
    Box<int> whole(5.9);
    Box<double> real(5);
    Holder<int> first;
    Holder<double> second;
    first.fill(7);
    second.fill(7);
    show(whole.half(), real.half(), first.box->half(), second.box->half(), Box<int>::made);
    Row<int, 3> three;
    Row<double, 5> five;
    joined(three.size(), " ", five.size(), " ", total(1, 2.5, 3));

    stringstream text("1 xabc\n7 8");
    int number;
    (text >> number).ignore(2);
    char word[8];
    text.getline(word, 8);
    cout << word;
    while (take(text, number)) cout << number;
    stringstream lines("abc\ndefghijklm\nn");
    while (lines.getline(word, 8)) cout << "|" << word;
    cout << "|" << word << !lines << endl;

    auto start = chrono::steady_clock::now();
    chrono::duration<double> taken = chrono::steady_clock::now() - start;
    chrono::milliseconds pause(2500);
    cout << (taken.count() >= 0) << chrono::duration_cast<chrono::seconds>(pause).count() << endl;
}
