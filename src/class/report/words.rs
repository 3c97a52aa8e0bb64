//! The wording that the reports share.

messages! {
    student() => "Student", "Ученик";
    part(number) => "Part {number}", "Часть {number}";
    points() => "Points", "Баллы";
    mark() => "Mark", "Отметка";
    verdict_of(number) => "Verdict {number}", "Вердикт {number}";
    review() => "For review", "Нужно посмотреть";
    mistakes() => "Common mistakes", "Частые ошибки";
    copies() => "Likely copies", "Похожие работы";
    copies_advice() =>
        "These programs stay alike when names, layout and the order of functions are ignored. No mark was changed.",
        "Эти программы похожи, если не учитывать имена, оформление и порядок функций. На баллы это не повлияло.";
    alike(number, percent) => "part {number}: {percent}%", "часть {number}: {percent}%";
    in_part(number, text) => "part {number}: {text}", "часть {number}: {text}";
    who_and_part(name, number) => "{name} (part {number})", "{name} (часть {number})";
    and_more(count) => "and {count} more", "и ещё {count}";
    out_of(points, most) => "{points} of {most}", "{points} из {most}";
    total(points) => "Points: {points}", "Баллы: {points}";
    with_mark(total, mark) => "{total}, mark: {mark}", "{total}, отметка: {mark}";
    class_summary(count, mean) => "Students: {count}. Mean points: {mean}.", "Учеников: {count}. Средний балл: {mean}.";
    gate_legend() =>
        "Points in brackets do not count, because an earlier part is not solved well enough.",
        "Баллы в скобках не засчитаны: одна из предыдущих частей решена недостаточно.";
    behind_gate() =>
        "This part does not count until the earlier parts are solved well enough.",
        "Эта часть не засчитывается, пока не решены предыдущие.";

    cases_passed(passed, cases) => "{passed} of {cases} cases passed", "пройдено тестов: {passed} из {cases}";
    read_as(dialect) => "language: {dialect}", "язык: {dialect}";
    input_layout(layout) => "input: {layout}", "ввод: {layout}";
    answer_layout(layout) => "answer: {layout}", "ответ: {layout}";
    reading(names) => "reading: {names}", "трактовка: {names}";
    likely_cause(title) => "Likely cause: {title}", "Вероятная причина: {title}";
    printed() => "The program printed", "Программа напечатала";
    reproduce() => "To see it again", "Чтобы повторить";
    reproduce_here() => "To see it again, run this in the folder with your file", "Чтобы повторить, выполните в папке с вашим файлом";
    watch_replay() => "Watch your program on this field, step by step", "Посмотреть по шагам, как ваша программа работает на этом поле";
    warnings() => "Warnings", "Предупреждения";
    program_as_read(file) => "The program as it was read from {file}", "Программа, как она прочитана из {file}";
    about_files() => "About your files", "О ваших файлах";

    overview() => "Class overview", "Итоги класса";
    marks() => "Marks", "Оценки";
    students() => "in the class", "в классе";
    mean(most) => "mean points of {most}", "средний балл из {most}";
    fully_solved() => "solved every part", "с полным решением";
    to_review() => "to review", "нужно посмотреть";
    solved_by() => "Solved", "Решили";
    nothing_to_review() => "Nothing needs a look.", "Ничего смотреть не нужно.";
    no_mistakes() => "No known mistake was recognised.", "Известных ошибок не обнаружено.";
    no_copies() => "No two programs are suspiciously alike.", "Подозрительно похожих программ нет.";
    not_shown() => "The remaining pairs are listed without their programs.", "Остальные пары перечислены без текста программ.";
    made_with(version, seed) => "Graded by sharik {version}, seed {seed}", "Проверено программой sharik {version}, seed {seed}";
}
