template <class T> struct Box {
    T value;
    T half() { return value / 2; }
};
template <class T> void show(Box<T> box) { cout << box.half(); }
Box<int> whole{5};
Box<double> real{5}; // expect error: `Box<double>, Box<…>` is not supported
