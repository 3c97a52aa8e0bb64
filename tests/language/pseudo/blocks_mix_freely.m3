for i in 1..2 {
    if i = 1 then
        print("one")        # expect: one
    else
        print("two")        # expect: two
    end if
    while false:
        print("never")
}
