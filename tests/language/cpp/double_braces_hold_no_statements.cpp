#include <vector>
int main() { auto steps = new std::vector<int> {{ add(1); }}; }
// expect error: new … {{ …; }}
