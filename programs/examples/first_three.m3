// Braces and semicolons: finds three equal balls in a row, if there are any.

for (y = 0; y < size_y; y++) {
    for (x = 0; x + 2 < size_x; x++) {
        if (field(x, y) == field(x + 1, y) == field(x + 2, y) != 0) {
            stop(x, y);
        }
    }
}
stop("none");
