//! What the JavaScript front end says.

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;

messages! {
    not_supported(what) => "sharik does not run {what}", "sharik не поддерживает {what}";
    with_statement() => "the `with` statement", "оператор `with`";
    static_accessors() => "`static get` and `static set`", "`static get` и `static set`";
    computed_members() => "class members with computed names", "члены класса с вычисляемыми именами";
    built_in_parent(name) => "classes that extend `{name}`", "классы, унаследованные от `{name}`";
    module(name) => "the module `{name}`", "модуль `{name}`";

    not_assignable() => "a value cannot be stored here", "сюда нельзя записать значение";
    compare_with_double() => "to compare, write `==` or `===`", "для сравнения пишите `==` или `===`";
    value_expected() => "a value is expected here", "здесь должно быть значение";
    arrow_expected() => "`=>` is expected after this", "после этого должна стоять стрелка `=>`";
    misplaced_spread() =>
        "`...` can stand only in a call, an array or an object",
        "`...` можно писать только в вызове, массиве или объекте";
    bad_for() =>
        "write `for (start; condition; step)`, `for (item of list)` or `for (key in object)`",
        "пишите `for (начало; условие; шаг)`, `for (элемент of список)` или `for (ключ in объект)`";

    continues_previous_line() =>
        "JavaScript reads this bracket as part of the previous line",
        "JavaScript считает эту скобку продолжением предыдущей строки";
    add_semicolon() => "end the previous line with `;`", "поставьте `;` в конце предыдущей строки";
    comma_in_index() =>
        "in JavaScript `a[x, y]` means `a[y]`",
        "в JavaScript `a[x, y]` означает `a[y]`";
    index_twice() => "for a cell of a table, write `a[x][y]`", "для клетки таблицы пишите `a[x][y]`";
}

pub fn unsupported(what: Text, span: Span) -> Diagnostic {
    Diagnostic::unsupported(not_supported(what)).at(span)
}
