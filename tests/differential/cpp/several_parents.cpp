#include <iostream>
#include <sstream>
using namespace std;

class Named {
protected:
    char initial;
public:
    Named(char initial) : initial(initial) { cout << "named "; }
};
class Weighed {
protected:
    double weight;
public:
    Weighed(double weight = 0) : weight(weight) { cout << "weighed "; }
    virtual void show() { cout << weight; }
};
class Parcel : public Named, public Weighed {
public:
    Parcel() : Weighed(2), Named('a') { cout << "parcel "; }
    void read(istream &in) { in >> initial >> weight; }
    void show() { cout << initial << " "; Weighed::show(); }
};

int main() {
    Parcel parcel;
    istringstream in("z2.5");
    parcel.read(in);
    Weighed *weighed = &parcel;
    weighed->show();
}
