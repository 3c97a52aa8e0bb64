function three
    return 3
end
print(three + 1)    # expect: 4
