map<int, int, greater<int>> scores; // expect error: is not supported
