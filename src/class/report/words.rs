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
    assumed() => "Mended and assumed", "Исправления и допущения";
    id() => "ID", "Номер";
    group() => "Group", "Класс";
    comment() => "Teacher's comment", "Комментарий учителя";
    teacher_says(comment) => "Teacher's comment: {comment}", "Комментарий учителя: {comment}";

    pending() => "Pending", "Ждёт учителя";
    seal() => "Checksum", "Контрольная сумма";
    yes() => "yes", "да";
    no() => "no", "нет";
    waits() => "pending", "ждёт учителя";
    waits_with(verdict) => "pending ({verdict})", "ждёт учителя ({verdict})";
    unopened() => "the file could not be opened", "файл не удалось открыть";
    unfound() => "pending (it may be in a file that was not graded)", "ждёт учителя (возможно, она в неоценённом файле)";
    decided() => "marked by the teacher", "оценено учителем";
    total_so_far(points) => "Points so far: {points}", "Пока набрано: {points}";
    points_so_far() => "Points so far", "Пока набрано";
    not_final() => "This is not final, and there is no mark yet: the teacher has still to look at some of this work.",
        "Это не окончательный результат, и отметки пока нет: часть работы должен посмотреть учитель.";
    pending_legend(count) =>
        "`?` waits for you: it shuts no gate, and gives no mark until you decide. Students waiting: {count}.",
        "`?` ждёт вашего решения: следующие части засчитываются, но отметки пока нет. Ждут учеников: {count}.";
    decided_legend() => "`*` is your own decision.", "`*` — ваше решение.";
    stake() => "points at stake", "под вопросом";
    at_stake(points) => "points at stake: {points}", "под вопросом баллов: {points}";
    lesser_remarks(count) => "Remarks with no points at stake: {count}", "Замечания, от которых баллы не зависят: {count}";
    your_decision() => "Decide", "Принять решение";
    how_to_decide(start) =>
        "To have the last word, copy decisions into a file that starts with `{start}`. Set each `score` (1 is the whole part), or the `student` of each `[[file]]`, add a `comment` if you like, and grade again with `--decisions FILE`.",
        "Последнее слово за вами: скопируйте решения в файл, который начинается со строки `{start}`. Впишите `score` (1 — вся часть) или проверьте `student` у каждого `[[file]]`, при желании добавьте `comment` и повторите проверку с `--decisions ФАЙЛ`.";

    share_gives(percent, weight, points) => "That is {percent}, which gives {points} of the part's {weight} points.",
        "Это {percent}, то есть {points} из {weight}.";
    teacher_gives(percent, weight, points) => "The teacher gives {percent}, which is {points} of the part's {weight} points.",
        "Оценка учителя — {percent}, то есть {points} из {weight}.";
    will_be_looked_at() => "The teacher will look at this part and may change its points.",
        "Эту часть посмотрит учитель, и баллы за неё могут измениться.";
    holds_nothing_back() => "Until then it holds back no later part.", "До тех пор она не мешает засчитать следующие.";
    because(reason) => "The reason: {reason}.", "Причина: {reason}.";
    behind_gate(part, gate) => "This part does not count, because part {part} has under {gate} of its points.",
        "Эта часть не засчитана, потому что за часть {part} набрано меньше {gate} баллов.";
    shuts_gate(gate) => "Later parts count only once this one has at least {gate} of its points.",
        "Следующие части засчитываются, только если за эту набрано не меньше {gate} баллов.";
    gate_lifted() => "By the teacher's decision, later parts count whatever this one scores.",
        "По решению учителя следующие части засчитываются при любом результате этой.";
    mends() => "Slips that were mended in order to read the program", "Описки, исправленные при чтении программы";
    on_line(line, text) => "line {line}: {text}", "строка {line}: {text}";
    assumptions() => "How the program's own words were read", "Как поняты собственные обозначения в программе";

    cases_passed(passed, cases) => "{passed} of {cases} cases passed", "пройдено тестов: {passed} из {cases}";
    read_as(dialect) => "language: {dialect}", "язык: {dialect}";
    input_layout(layout) => "input: {layout}", "ввод: {layout}";
    answer_layout(layout) => "answer: {layout}", "ответ: {layout}";
    reading(names) => "reading: {names}", "трактовка: {names}";
    likely_cause(title) => "Likely cause: {title}", "Вероятная причина: {title}";
    printed() => "The program printed", "Программа напечатала";
    reproduce() => "To see it again", "Чтобы повторить";
    reproduce_here() => "To see it again, run this in the folder with your file", "Чтобы повторить, выполните в папке с вашим файлом";
    watch_replay() => "Watch your program on this case, step by step", "Посмотреть по шагам, как ваша программа работает на этом тесте";
    warnings() => "Warnings", "Предупреждения";
    program_as_read(file) => "The program as it was read from {file}", "Программа, как она прочитана из {file}";
    about_files() => "About your files", "О ваших файлах";

    overview() => "Class overview", "Итоги класса";
    marks() => "Marks", "Оценки";
    students() => "in the class", "в классе";
    mean(most) => "mean points of {most}", "средний балл из {most}";
    fully_solved() => "solved every part", "с полным решением";
    waiting() => "waiting for you", "ждут вашего решения";
    solved_by() => "Solved", "Решили";
    nothing_to_review() => "Nothing needs a look.", "Ничего смотреть не нужно.";
    no_mistakes() => "No known mistake was recognised.", "Известных ошибок не обнаружено.";
    no_copies() => "No two programs are suspiciously alike.", "Подозрительно похожих программ нет.";
    not_shown() => "The remaining pairs are listed without their programs.", "Остальные пары перечислены без текста программ.";
    made_with(version, seed) => "Graded by sharik {version}, seed {seed}", "Проверено программой sharik {version}, seed {seed}";
}
