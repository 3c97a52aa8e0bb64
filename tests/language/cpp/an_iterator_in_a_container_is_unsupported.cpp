map<int, list<int>::iterator> places; // expect error: `map<… iterator>` is not supported
