//! The words for each kind of mend.

messages! {
    missing(text) => "`{text}` is missing here", "здесь пропущено `{text}`";
    spare(text) => "this `{text}` is spare", "здесь лишнее `{text}`";
    read_as(was, now) => "`{was}` is read as `{now}`", "`{was}` прочитано как `{now}`";
    remark(text) => "«{text}» is taken for a remark and skipped", "«{text}» принято за пояснение и пропущено";
    step_in_prose(text) =>
        "this step is written in words, not as code: «{text}»",
        "этот шаг записан словами, а не кодом: «{text}»";
    write_it_out() => "write the step out; until then only a teacher can judge it",
        "распишите этот шаг: иначе оценить его может только учитель";
    indented(was, now) =>
        "this line's indentation is read as {now} in place of {was}",
        "отступ этой строки прочитан как {now} вместо {was}";
    bars() => "`|` is read as indentation here, not as a comment", "`|` здесь прочитано как отступ, а не как комментарий";
    joined() => "the next line is read as the rest of this one", "следующая строка прочитана как продолжение этой";
    chain(text) =>
        "these comparisons are read as a chain: `{text}` is compared with both its neighbours",
        "эти сравнения прочитаны как цепочка: `{text}` сравнивается с обоими соседями";
    borrowed(name, language) =>
        "{language} has no `{name}`, so it is taken from another language",
        "в языке {language} нет `{name}`, поэтому оно взято из другого языка";
    lent_type(name, file) => "the type `{name}` is taken from `{file}`", "тип `{name}` взят из `{file}`";
    as_numbers(names) => "what is typed for `{names}` is read as numbers", "введённое в `{names}` прочитано как числа";
    stub(name) => "this `{name}` is empty, so the given command is used", "это описание `{name}` пусто, поэтому взята готовая команда";
    may_be_empty() => "the next line is the loop's body, though it is not indented: a `;` may be lost",
        "следующая строка — тело цикла, хотя у неё нет отступа: возможно, пропущена `;`";
    may_compare() =>
        "this `=` assigns, though a comparison may be meant",
        "этот знак `=` присваивает, хотя, возможно, имелось в виду сравнение";
    may_follow(guess) => "the cause may be a slip that was mended by a guess: {guess}",
        "причина может быть в описке, исправление которой — лишь догадка: {guess}";
    both(one, other) => "{one}; {other}", "{one}; {other}";
    on_line(line, text) => "line {line}: {text}", "строка {line}: {text}";
    line_reads(line, text) => "line {line} is read as `{text}`", "строка {line} прочитана как `{text}`";
    not_valid(language) => "it is not valid {language}", "как {language} текст не читается";
    read_as_other(named, chosen) =>
        "this is not valid {named}, so the file is read as {chosen}",
        "в языке {named} так писать нельзя, поэтому файл прочитан как {chosen}";
}
