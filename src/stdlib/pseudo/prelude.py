# Lists rather than Python's lazy sequences: pseudo-code's authors index them and take their length.


#: function map (function, any)
def pseudo_map(function, items):
    return [function(item) for item in items]


#: function filter (function, any)
def pseudo_filter(test, items):
    return [item for item in items if test(item)]
