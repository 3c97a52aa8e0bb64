int side = 3;
cout << side * side << endl; // expect: 9
