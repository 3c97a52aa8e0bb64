template <class T> struct Box { T value; };
template <class T> void show(T value) { Box<T> box{value}; cout << box.value / 2; }
Box<double> real{5}; // expect error: `Box<double>, Box<…>` is not supported
