create(cells, stak)    # expect error: did you mean `stack`
