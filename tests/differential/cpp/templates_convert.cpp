#include <iostream>
#include <string>
#include <vector>
using namespace std;

template <class T> T half_of_one(T) { T one = 1; return one / 2; }
template <class T> T total(vector<T> items) { T sum = T(); for (T item : items) sum += item; return sum; }
template <class T> void show_next(T value) { T next = value + 1; cout << next << "\n"; }
template <class T> int calls(T) { static int count = 0; return ++count; }

template <class T> struct Box {
    T value;
    Box(T value) : value(value) {}
};
template <class T> Box<T> operator+(const Box<T> &a, const Box<T> &b) { return Box<T>(a.value + b.value); }
template <class T> void show(Box<T> box) { cout << box.value / 2 << "\n"; }

int main() {
    cout << half_of_one(1.0) << " " << half_of_one(1) << " " << total(vector<string>{"a", "b"}) << "\n";
    show_next('a');
    calls(1);
    cout << calls(1.5) << "\n";
    show(Box<int>(3.7) + Box<int>(2));
    show(Box<double>(1) + Box<double>(2));
}
