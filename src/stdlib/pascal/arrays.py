# PascalABC.NET's arrays and matrices.


#: function ArrFill SeqFill
def pascal_array_fill(count, item):
    return __array([item] * count)


#: function ArrGen SeqGen (int, function)
def pascal_array_of(count, make, start=0):
    return __array([make(i) for i in range(start, start + count)])


#: function ArrGen SeqGen (int, any, function)
def pascal_array_from(count, first, following):
    return __array(linq_take(pascal_iterate(first, following), count))


#: function ArrGen SeqGen (int, any, any, function)
def pascal_array_from_two(count, first, second, following):
    items = [first, second]
    while len(items) < count:
        items.append(following(items[-2], items[-1]))
    return __array(items[:count])


#: function ArrRandom ArrRandomInteger SeqRandom SeqRandomInteger
def pascal_array_random(count=10, least=0, most=100):
    return [__random_between(least, most) for _ in range(count)]


#: function ReadArrInteger ReadSeqInteger (int)
def pascal_read_integers(count):
    return [ReadInteger() for _ in range(count)]


#: function ReadArrReal ReadSeqReal (int)
def pascal_read_reals(count):
    return [ReadReal() for _ in range(count)]


#: function ReadArrString (int)
def pascal_read_strings(count):
    return __array([ReadString() for _ in range(count)])


#: function Concat (list, list)
def pascal_concat(*arrays):
    return __array([item for array in arrays for item in array])


#: function __joined
def pascal_joined(items, more):
    return __array(list(items) + (list(more) if __is_collection(more) else [more]))


#: function __repeated
def pascal_repeated(items, times):
    return __array(list(items) * times)


#: function Sort (list, function)
def pascal_sort(items, order):
    dotnet_sort(items, order)


#: function SortDescending (list)
#: method SortDescending SortByDescending (list)
def pascal_sort_descending(items, key=linq_same):
    items[:] = sorted(items, key=key, reverse=True)


#: method IndexMax (list)
def pascal_index_max(items, start=0):
    return linq_max_by(range(start, len(items)), lambda i: items[i])


#: method IndexMin (list)
def pascal_index_min(items, start=0):
    return linq_min_by(range(start, len(items)), lambda i: items[i])


#: method LastIndexMax (list)
def pascal_last_index_max(items):
    return pascal_last_max_by(range(len(items)), lambda i: items[i])


#: method LastIndexMin (list)
def pascal_last_index_min(items):
    return pascal_last_min_by(range(len(items)), lambda i: items[i])


#: method Indices (list)
def pascal_indices(items, test=None):
    if __is_matrix(items):
        return [(i, j) for item, i, j in pascal_cells(items) if test is None or test(item)]
    if test is None:
        return range(len(items))
    return [i for i, passes in enumerate(linq_mapped(items, test)) if passes]


#: method Fill (list, function)
def pascal_fill(items, make):
    if __is_matrix(items):
        for _, i, j in pascal_cells(items):
            items[i][j] = make(i, j)
    else:
        for i in range(len(items)):
            items[i] = make(i)


#: method Fill (list)
def pascal_fill_with(items, item):
    pascal_fill(items, lambda *_: item)


#: method Transform (list, function)
def pascal_transform(items, change):
    for row in __rows(items) if __is_matrix(items) else [items]:
        row[:] = __array(linq_mapped(row, change))


#: method ForEach (list, function)
def pascal_for_each(items, action):
    if __is_matrix(items) and __arity(action) == 3:
        for item, i, j in pascal_cells(items):
            action(item, i, j)
    else:
        dotnet_for_each(items, action)


#: method Replace (list)
def pascal_replace(items, old, new):
    pascal_transform(items, lambda item: new if item == old else item)


#: method ConvertAll (list, function)
def pascal_convert_all(items, convert):
    if not __is_matrix(items):
        return dotnet_convert_all(items, convert)
    if __arity(convert) == 3:
        return pascal_matrix_of(items.RowCount(), items.ColCount(), lambda i, j: convert(items[i][j], i, j))
    return __matrix([dotnet_convert_all(row, convert) for row in __rows(items)])


#: method ArrEqual MatrEqual (list, list)
#: function ArrEqual MatrEqual
def pascal_array_equal(items, others):
    return items == others


#: function MatrGen
def pascal_matrix_of(rows, columns, make):
    return __matrix([[make(i, j) for j in range(columns)] for i in range(rows)])


#: function MatrFill
def pascal_matrix_fill(rows, columns, item):
    return __matrix([[item] * columns] * rows)


#: function MatrRandom MatrRandomInteger
def pascal_matrix_random(rows=5, columns=5, least=0, most=100):
    return pascal_matrix_of(rows, columns, lambda i, j: __random_between(least, most))


#: function ReadMatrInteger
def pascal_read_matrix(rows, columns):
    return pascal_matrix_of(rows, columns, lambda i, j: ReadInteger())


#: function Matr (int, int)
def pascal_matrix_of_cells(rows, columns, *cells):
    return pascal_matrix_of(rows, columns, lambda i, j: cells[i * columns + j])


#: function Matr MatrByRow
def pascal_matrix_of_rows(*rows):
    return __matrix(rows[0] if len(rows) == 1 and __is_collection(linq_first(rows[0])) else rows)


#: function Transpose (list)
#: function MatrByCol
def pascal_transpose(matrix):
    return __matrix(list(zip(*(__rows(matrix) if __is_matrix(matrix) else matrix))))


#: method Row RowSeq (list, int)
def pascal_row(matrix, i):
    return __array(matrix[i])


#: method Col ColSeq (list, int)
def pascal_column(matrix, j):
    return __array([row[j] for row in __rows(matrix)])


#: method Rows (list)
def pascal_rows(matrix):
    return [__array(row) for row in __rows(matrix)]


#: method Cols (list)
def pascal_columns(matrix):
    return [pascal_column(matrix, j) for j in range(matrix.ColCount())]


#: method SetRow (list, int)
def pascal_set_row(matrix, i, items):
    for j, item in enumerate(items):
        matrix[i][j] = item


#: method SetCol (list, int)
def pascal_set_column(matrix, j, items):
    for i, item in enumerate(items):
        matrix[i][j] = item


#: method SwapRows (list, int, int)
def pascal_swap_rows(matrix, first, second):
    matrix[first], matrix[second] = matrix[second], matrix[first]


#: method SwapCols (list, int, int)
def pascal_swap_columns(matrix, first, second):
    for row in __rows(matrix):
        row[first], row[second] = row[second], row[first]


#: method ElementsByRow (list)
def pascal_elements_by_row(matrix):
    return __array(matrix)


#: method ElementsByCol (list)
def pascal_elements_by_column(matrix):
    return __array(pascal_transpose(matrix))


#: method ElementsWithIndices ElementsWithIndexes (list)
def pascal_cells(matrix):
    return [(item, i, j) for i, row in enumerate(__rows(matrix)) for j, item in enumerate(row)]
