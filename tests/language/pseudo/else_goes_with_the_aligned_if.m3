if (false)
    if (true) print("inner");
else print("outer");    // expect: outer
