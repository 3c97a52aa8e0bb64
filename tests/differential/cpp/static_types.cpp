#include <climits>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>
using namespace std;

template <class T> T mean(T a, T b) { return (a + b) / 2; }
const char* kind(int) { return "int"; }
const char* kind(long long) { return "long"; }
const char* kind(float) { return "float"; }
const char* kind(double) { return "double"; }
const char* kind(const vector<int>&) { return "numbers"; }
const char* kind(const vector<string>&) { return "words"; }
int twice(int x) { return 2 * x; }

struct Shape {
    string plain() { return "shape"; }
    virtual string named() { return "shape"; }
    string both() { return plain() + " " + named(); }
};
struct Disc : Shape {
    string plain() { return "disc"; }
    string named() override { return "disc of " + Shape::named(); }
};

struct Ratio {
    int top, bottom;
    Ratio(int top, int bottom = 1) : top(top), bottom(bottom) {}
    Ratio(const Ratio& other) : top(other.top), bottom(other.bottom) { cout << "copied "; }
    Ratio operator/(const Ratio& other) const { return Ratio(top * other.bottom, bottom * other.top); }
    Ratio& operator++() { top += bottom; return *this; }
};
Ratio operator*(int times, const Ratio& ratio) { return Ratio(times * ratio.top, ratio.bottom); }

struct Link { int value; Link* next; };

void widths() {
    int big = 100000;
    long long wrapped = big * big, whole = 1LL * big * big;
    unsigned small = 3;
    cout << wrapped << " " << whole << " " << (small - 5) / 2 << " " << (-1 < small) << "\n";
    vector<int> none;
    cout << none.size() - 1 << " " << (int) (none.size() - 1) << " " << ULLONG_MAX / 10 << "\n";
    long long factor = 987654321987654321LL;
    cout << (long long) ((__int128) factor * factor % 1000000007) << " " << numeric_limits<unsigned>::max() + 1 << "\n";
    char letter = 'z';
    letter += 10;
    unsigned char byte = 'A' + 256;
    cout << (int) letter << " " << byte << " " << (int) 1e12 * 0 << "\n";
}

void reals() {
    float third = 1.0f / 3;
    cout << setprecision(10) << third << " " << third * 3.0 << " " << (0.1f == 0.1) << " " << (true ? 7 : 0.5) / 2 << "\n";
    cout << mean<double>(1, 2) << " " << mean(1, 2) << "\n";
    cout.setf(ios::fixed | ios::showpoint);
    cout.precision(1);
    cout << 2.0 << "\n";
}

void strings() {
    string digits, word = "level";
    for (int n = 407; n; n /= 10) digits += n % 10 + '0';
    auto initial = 'a';
    initial += 1;
    size_t at = word.find('x');
    int found = word.find('x');
    cout << digits << initial << (at == string::npos) << (found == string::npos) << (word.find('x') < 5)
         << (word.find("x") == -1) << word.substr(1, at) << stoi("ff", nullptr, 16) << "\n";
    try { stoi("3000000000"); } catch (const out_of_range&) { cout << "too large\n"; }
}

void calls() {
    vector<int> numbers;
    vector<string> words;
    cout << kind('a') << kind(1LL) << kind(1.5f) << kind(1.5f * 2.0) << kind(numbers) << kind(words) << "\n";
    Disc disc;
    Shape* shape = &disc;
    cout << disc.plain() << ", " << shape->plain() << ", " << shape->both() << ", " << disc.Shape::named() << "\n";
    Shape bare;
    cout << (dynamic_cast<Disc*>(&bare) == nullptr) << dynamic_cast<Disc*>(shape)->plain() << "\n";
    Ratio half(1, 2);
    Ratio copy = half;
    ++copy;
    cout << (3 * (copy / 5)).top << " " << (copy / half).bottom << "\n";
    int (*apply)(int) = twice;
    int kept = 1, shared = 0;
    auto first = [kept, &shared] { shared += kept; };
    auto second = [=, &shared] { shared += 10 * kept; };
    kept = 5;
    first();
    second();
    cout << apply(shared) << "\n";
    Link *a = new Link{1, nullptr}, *b = new Link{1, nullptr};
    cout << (a == b) << set<Link*>{a, b}.size() << "\n";
}

void iterators() {
    list<int> row = {10, 20, 30};
    list<int>::iterator middle = next(row.begin());
    row.push_front(5);
    row.insert(middle, 15);
    cout << *middle << " ";
    row.erase(middle++);
    map<int, int> squares = {{1, 1}, {2, 4}, {4, 16}, {5, 25}};
    for (auto it = squares.begin(); it != squares.end();) {
        if (it->first % 2 == 0) squares.erase(it++);
        else ++it;
    }
    double half = 0, *place = &half;
    *place = 1;
    cout << *middle << " " << row.size() << " " << squares.size() << " " << half / 2 << "\n";
}

int main() {
    iterators();
    widths();
    reals();
    strings();
    calls();
}
