// Russian words and closed blocks: turns each column upside down with a stack.

для x от 0 до size_x - 1
    create(столбик, stack)
    для y от 0 до size_y - 1
        столбик.добавить(get(x, y))
    конец
    для y от 0 до size_y - 1
        set(x, y, столбик.извлечь())
    конец
конец
