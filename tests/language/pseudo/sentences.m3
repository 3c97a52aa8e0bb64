cells = []
set n to 1
increase n by 2
add n to cells
добавить 5 в cells
remove 3 from cells
if cells is not empty and n больше 2: print(cells, length of cells)    # expect: [5] 1
