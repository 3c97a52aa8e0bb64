template <class T> struct Box {
    T value;
    T half() { return value / 2; }
};
Box<int> whole{5};
Box<double> real{5}; // expect error: `Box<double>, Box<…>` is not supported
