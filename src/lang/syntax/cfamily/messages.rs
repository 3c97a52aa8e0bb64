messages! {
    not_supported(construct) => "`{construct}` is not supported", "конструкция `{construct}` не поддерживается";
    never_closed(opening) => "this `{opening}` is never closed", "здесь стоит `{opening}`, а закрывающей пары нет";
    never_opened(directive) => "this `{directive}` has no `#if` before it", "перед этой `{directive}` нет `#if`";
    bad_directive() => "this directive is not understood", "эту директиву не удалось разобрать";
    macros_too_large(limit) =>
        "the macros expand to more than {limit} MiB of text",
        "макросы разворачиваются больше чем в {limit} МиБ текста";
    macro_arguments(name, wanted, given) =>
        "the macro `{name}` takes {wanted} argument(s), but is given {given}",
        "макросу `{name}` нужно аргументов: {wanted}, а передано: {given}";
    not_a_keyword(word) =>
        "`{word}` is not a keyword of this language",
        "в этом языке нет ключевого слова `{word}`";
    keywords_are_lower_case() =>
        "write `if`, `else if`, `while` or `for`, in small letters",
        "пишите `if`, `else if`, `while` или `for` маленькими буквами";
    before_first_case() => "a `switch` must start with `case`", "`switch` должен начинаться с `case`";
    array_needs_size() => "this array needs a size", "у этого массива нужно указать размер";
    compares_places() =>
        "`==` asks whether these are one and the same string, not whether they have the same letters",
        "`==` проверяет, одна ли и та же это строка, а не совпадают ли в них буквы";
    compare_with(call) => "write `{call}`", "пишите `{call}`";
    stream_of_cpp(name) => "`{name}` belongs to C++, and is read as it is there", "`{name}` относится к C++ и понимается так же, как там";
    size_of_pointer() =>
        "an array parameter is a pointer, so its `sizeof` is 8 and not the size of the array",
        "параметр-массив является указателем, поэтому его `sizeof` равен 8, а не размеру массива";
}
