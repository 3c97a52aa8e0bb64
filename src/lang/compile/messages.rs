messages! {
    undefined(name) => "`{name}` is not defined", "имя `{name}` не определено";
    unsupported_overload(name, count) =>
        "`{name}` with {count} argument(s) is not supported",
        "`{name}` с таким числом аргументов ({count}) не поддерживается";
    unsupported_name(name) => "`{name}` is not supported", "`{name}` не поддерживается";
    look_alike(written, meant) =>
        "`{written}` is read as `{meant}`: they look the same, but mix Cyrillic and Latin letters",
        "`{written}` прочитано как `{meant}`: имена выглядят одинаково, но в них перепутаны русские и латинские буквы";

    not_assignable() =>
        "only a variable, an item or a field can be given a value",
        "значение можно присвоить только переменной, элементу или полю";
    not_a_variable(name) =>
        "`{name}` is not a variable, so it cannot be given a value",
        "`{name}` не переменная, этому имени нельзя присвоить значение";
    constant_assigned(name) =>
        "`{name}` is a constant, so it cannot be given another value",
        "`{name}` объявлено константой, его значение нельзя изменить";
    misplaced() => "this cannot be used here", "здесь это использовать нельзя";

    outside_loop(word) => "`{word}` is not inside a loop", "`{word}` стоит вне цикла";
    no_label(name) => "there is no label `{name}` to go to from here", "отсюда нельзя перейти к метке `{name}`";
    no_step(number) => "there is no step {number} to go to from here", "отсюда нельзя перейти к шагу {number}: такого шага нет";
    yield_outside() => "`yield` is not inside the body of a function", "`yield` стоит вне тела функции";
    nothing_to_throw() => "there is no error to throw again here", "здесь нет ошибки, которую можно выбросить снова";

    no_this() => "there is no object here: this is not inside its method", "здесь нет объекта: это место вне его метода";
    no_parent_method() => "the parent class has no such method or constructor", "у родительского класса нет такого метода или конструктора";
    endless_ancestry(name) =>
        "the class `{name}` inherits from itself, or has too many ancestors",
        "класс `{name}` наследует сам от себя или у него слишком много предков";
    local_in_method(name) =>
        "a class cannot use `{name}`, a variable of the function or block around it",
        "класс не может использовать `{name}`: это переменная окружающей функции или блока";
    enum_value() =>
        "only numbers and strings are supported as the values of an enumeration",
        "значениями перечисления могут быть только числа и строки";

    too_many_variables(limit) =>
        "one function needs more than {limit} variables and intermediate values at once; split it up",
        "одной функции нужно больше {limit} переменных и промежуточных значений сразу; разбейте её на части";
    too_large() => "the program is too large to compile", "программа слишком велика для компиляции";
    no_bot() => "the file has no function to play as a bot", "в файле нет функции, которая могла бы играть за бота";
    broken_prelude(name, cause) =>
        "sharik's own `{name}` is faulty: {cause}",
        "ошибка во встроенной функции sharik `{name}`: {cause}";
}
