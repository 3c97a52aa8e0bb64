//! The words of each trap.

messages! {
    not_a_chain(language) =>
        "in {language} this is not a chain: the result of one comparison is compared with the next value",
        "в языке {language} это не цепочка: результат одного сравнения сравнивается со следующим значением";
    not_a_chain_hint() => "write `a == b && b == c`", "пишите `a == b && b == c`";
    real_index() =>
        "`/` gives a real number here, but an index or a coordinate must be whole",
        "здесь `/` даёт дробное число, а индекс или координата должны быть целыми";
    write_instead(better) => "write `{better}`", "пишите `{better}`";
    loses_fraction() => "`/` on two whole numbers drops the fraction", "`/` для двух целых отбрасывает дробную часть";
    negative_remainder(language) =>
        "in {language} the remainder of a negative number is negative",
        "в языке {language} остаток от отрицательного числа отрицателен";
    negative_index(language) =>
        "in {language} a negative index does not count from the end",
        "в языке {language} отрицательный индекс не отсчитывается с конца";
    wraps_round() =>
        "a negative index counts from the end and raises no `IndexError`",
        "отрицательный индекс отсчитывается с конца и не вызывает `IndexError`";
    check_borders() => "check the borders with `if`", "проверяйте границы через `if`";
    assigns_in_condition() => "this `=` assigns; it does not compare", "этот знак `=` присваивает, а не сравнивает";
    braces_are_comment() => "in Pascal `{{ }}` is a comment, not a block", "в Паскале `{{ }}` — это комментарий, а не блок";
    braces_are_dictionary() => "`{{}}` is an empty dictionary, not a set", "`{{}}` — это пустой словарь, а не множество";
    shares(copy, original) =>
        "`{copy}` is not a copy: it and `{original}` are one list, and a change to either shows in both",
        "`{copy}` — не копия: это тот же список, что `{original}`, и любое изменение видно в обоих";
    shares_rows() =>
        "this repeats one row: a change to any row shows in all",
        "здесь повторяется одна и та же строка: изменение любой строки видно во всех";
    shallow_copy(original) =>
        "this copies only the outer list: the rows are still those of `{original}`",
        "здесь копируется только внешний список: строки остаются общими с `{original}`";
    copy_the_rows() => "make each row anew", "создавайте каждую строку заново";
    changes_a_copy(name) =>
        "`{name}` is a copy here, so the caller will not see this change",
        "здесь `{name}` — копия, и после вызова это изменение пропадёт";
    includes_end(end) =>
        "this range includes `{end}` itself, which is one past the last index",
        "этот диапазон включает само `{end}`, а это на один больше последнего индекса";
    leaves_end_out(end) =>
        "`range` leaves its end out, so this loop never reaches `{end}`",
        "`range` не включает конец, поэтому цикл не дойдёт до `{end}`";
    falls_through() =>
        "this case has no `break`, so it runs on into the next one",
        "в этой ветке нет `break`, поэтому выполнение перейдёт в следующую";
    two_meanings(name) =>
        "`{name}` is your own variable, but is used here like the built-in word",
        "`{name}` — ваша переменная, но здесь она стоит как встроенное слово";
    rename_it() => "give the variable another name", "назовите переменную иначе";
    lone_alternative() =>
        "this value is not compared with anything: it is a condition of its own",
        "это значение ни с чем не сравнивается: оно само служит условием";
    result_unused() => "this comparison changes nothing", "это сравнение ничего не меняет";
}
