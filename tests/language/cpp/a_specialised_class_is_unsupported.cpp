template <class T> struct Name {};
template <> struct Name<int> {}; // expect error: `template <> class Name<…>` is not supported
