struct Other { typedef double value_type; };
template <class T> struct Box { T value; };
int main() { Box<Other::value_type> box; } // expect error: Box<Other::type>
