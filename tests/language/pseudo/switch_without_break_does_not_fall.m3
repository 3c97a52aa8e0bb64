switch (1) {
    case 1: print("one")    // expect: one
    case 2: print("two")
    default: print("other")
}
