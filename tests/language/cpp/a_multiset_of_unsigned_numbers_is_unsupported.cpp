multiset<unsigned> counts; // expect error: multiset<unsigned
