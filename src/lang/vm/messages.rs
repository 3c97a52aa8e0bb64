use crate::base::diagnostic::Text;
use crate::lang::bytecode::Kinds;

messages! {
    step_limit(limit) => "the program took more than {limit} steps", "программа сделала больше {limit} шагов";
    step_limit_hint() =>
        "look for a loop that never ends: does anything in it change its condition?",
        "поищите бесконечный цикл: меняется ли в нём то, от чего зависит условие?";
    memory_limit(limit) => "the program needs more than {limit} MiB of memory", "программе нужно больше {limit} МиБ памяти";
    depth_limit(limit) => "more than {limit} calls are inside one another", "больше {limit} вызовов вложены друг в друга";
    depth_limit_hint() =>
        "a function that calls itself needs a case in which it stops",
        "функции, которая вызывает саму себя, нужен случай, в котором она останавливается";
    nested_too_deeply(limit) =>
        "a value is nested more than {limit} levels deep, or contains itself",
        "значение вложено глубже {limit} уровней или содержит само себя";
    output_limit(limit) => "the program printed more than {limit} KiB", "программа напечатала больше {limit} КиБ";
    cancelled() => "the program was stopped", "программа остановлена";
    pause_inside_builtin() =>
        "waiting is not supported inside a function that a built-in calls",
        "ожидание внутри функции, которую вызывает встроенная, не поддерживается";
    uncaught(error) => "the program threw an error and did not catch it: {error}", "программа выбросила ошибку и не поймала её: {error}";

    unset(name) => "`{name}` has no value yet", "у переменной `{name}` ещё нет значения";
    unset_hint() => "give it one before this line runs", "присвойте ей значение до этой строки";

    not_callable(value) => "{value} is not a function, so it cannot be called", "вызвать можно только функцию, а здесь {value}";
    wrong_count(name, parameters, expected, given) =>
        "wrong number of arguments: `{name}({parameters})` takes {expected}, but the call gives {given}",
        "неверное число аргументов: `{name}({parameters})` принимает {expected}, а передано {given}";
    unknown_keyword(function, name) =>
        "`{function}` has no free parameter named `{name}`",
        "у функции `{function}` нет свободного параметра `{name}`";
    no_overload(name, arguments) =>
        "`{name}` cannot be called with the arguments ({arguments})",
        "`{name}` нельзя вызвать с аргументами ({arguments})";
    named_arguments() =>
        "named arguments are not supported in this call",
        "именованные аргументы в этом вызове не поддерживаются";
    too_many_fields(class, fields, given) =>
        "too many values for `{class}`: it takes {fields}, but gets {given}",
        "слишком много значений для `{class}`: полей {fields}, а передано {given}";
    generator_running() => "a generator cannot ask itself for an item", "генератор не может запросить элемент у самого себя";

    described(kind, value) => "the {kind} {value}", "{kind} {value}";
    mismatch(expected, value) => "expected {expected}, but got {value}", "здесь должно быть: {expected}, а получено: {value}";
    a_whole_number() => "a whole number", "целое число";
    a_number() => "a number", "число";
    a_string() => "a string", "строка";
    a_character() => "a character", "символ";
    a_list() => "a list", "список";
    a_dictionary() => "a dictionary", "словарь";
    a_pair() => "a key with its value", "пара из ключа и значения";
    convert_hint() =>
        "a string is not a number, even if it holds digits: convert one of them first",
        "строка не число, даже если в ней цифры: сначала преобразуйте значение";

    bad_operands(operator, left, right) =>
        "`{operator}` does not work on {left} and {right}",
        "операция `{operator}` не подходит к этим значениям: {left} и {right}";
    unsupported_operands(operator, kind) =>
        "`{operator}` is not supported on this {kind}",
        "операция `{operator}` не поддерживается для типа «{kind}»";
    cannot_order(left, right) =>
        "cannot tell which is greater: {left} or {right}",
        "нельзя сравнить, что больше: {left} или {right}";
    division_by_zero() => "division by zero", "деление на ноль";
    too_large_for_real() => "this number is too large for a real", "это число слишком велико для дробного";
    complex_power() =>
        "a fractional power of a negative number is a complex number, which is not supported",
        "дробная степень отрицательного числа — комплексное число, а они не поддерживаются";
    too_large_here() =>
        "a whole number beyond 64 bits is not supported here",
        "целое число длиннее 64 бит здесь не поддерживается";
    mixed_big() =>
        "a BigInt and an ordinary number do not mix: convert one of them first",
        "BigInt нельзя смешивать с обычным числом: сначала преобразуйте одно из них";
    zero_step() => "the step cannot be 0", "шаг не может быть равен 0";
    bad_size(size) => "an array cannot have the size {size}", "у массива не может быть размера {size}";

    no_length(value) => "{value} has no length", "у этого значения нет длины: {value}";
    not_iterable(value) => "{value} has no items to go through", "у этого значения нет элементов для перебора: {value}";
    resized_in_loop(kind) =>
        "the {kind} changed its size during a loop over it",
        "во время перебора изменился размер того, что перебирается: {kind}";
    plain_member() =>
        "the `repr` of what may be a member of an `IntEnum` or a `StrEnum` is not supported",
        "`repr` значения, которое может быть элементом `IntEnum` или `StrEnum`, не поддерживается";
    doubtful_change() =>
        "this change of a collection during a loop over it is not supported under a `try`",
        "такое изменение коллекции во время цикла по ней не поддерживается внутри `try`";
    forgiven_under_try(error) =>
        "under a `try`, going on after this error is not supported: {error}",
        "внутри `try` продолжение после этой ошибки не поддерживается: {error}";
    resized_in_loop_hint() =>
        "loop over a copy, or collect the changes and make them after the loop",
        "перебирайте копию или соберите изменения и внесите их после цикла";
    not_indexable(value) =>
        "{value} has no items, so `[ ]` cannot follow it",
        "у этого значения нет элементов, к нему нельзя применить `[ ]`: {value}";
    cannot_change(value) => "{value} cannot be changed in place", "это значение нельзя менять по частям: {value}";
    not_a_place(value) => "a variable is needed here, not {value}", "здесь нужна переменная, а не {value}";
    index_outside(index, first, last) =>
        "the index is {index}, but it goes from {first} to {last} here",
        "индекс равен {index}, а здесь он может быть от {first} до {last}";
    index_of_empty(index, kind) =>
        "the index is {index}, but the {kind} is empty",
        "индекс равен {index}, но {kind} не содержит элементов";
    pointer_outside(position, length) =>
        "there is no item at position {position} (counting from 0): the length is {length}",
        "в позиции {position} (считая с 0) нет элемента: длина равна {length}";
    no_key(key) => "there is no key {key}", "ключа {key} нет";
    cannot_unpack(expected, given, value) =>
        "wrong number of values: expected {expected}, but {value} has {given}",
        "неверное число значений: нужно {expected}, а в {value} их {given}";
    no_member(value, name) => "{value} has no `{name}`", "у этого значения нет `{name}`: {value}";
    only_getter(name) =>
        "`{name}` is a property with no setter, so it cannot be assigned to",
        "`{name}` — свойство без сеттера, ему нельзя присвоить значение";
    inherited_static(name) =>
        "assigning to `{name}` through a class that only inherits it is not supported",
        "присваивание `{name}` через класс, который это поле лишь унаследовал, не поддерживается";
    function_as_text() =>
        "turning a function into its text is not supported; to call it, write `()` after its name",
        "превращение функции в её текст не поддерживается; чтобы вызвать её, напишите `()` после имени";
    unsupported_member(name, kind) =>
        "`{name}` is not supported on this {kind}",
        "`{name}` не поддерживается для типа «{kind}»";
}

pub fn kind_name(kind: Kinds) -> Text {
    let (en, ru) = match kind {
        Kinds::NIL => ("empty value", "пустое значение"),
        Kinds::BOOL => ("boolean", "логическое значение"),
        Kinds::INT => ("number", "число"),
        Kinds::REAL => ("real number", "дробное число"),
        Kinds::CHAR => ("character", "символ"),
        Kinds::TEXT => ("string", "строка"),
        Kinds::LIST => ("list", "список"),
        Kinds::TUPLE => ("tuple", "кортеж"),
        Kinds::DICT => ("dictionary", "словарь"),
        Kinds::SET => ("set", "множество"),
        Kinds::RANGE => ("range", "диапазон"),
        Kinds::FUNCTION => ("function", "функция"),
        Kinds::GENERATOR => ("generator", "генератор"),
        Kinds::POINTER | Kinds::REFERENCE => ("pointer", "указатель"),
        _ => ("object", "объект"),
    };
    Text::new(en, ru)
}
