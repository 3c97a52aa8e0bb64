messages! {
    greeting() =>
        "Type code, such as get(0, 0) or move(2, 4, up). :help lists the commands, and :quit leaves.",
        "Вводите код, например get(0, 0) или move(2, 4, up). Список команд — :help, выход — :quit.";
    cannot_read(cause) => "cannot read the terminal: {cause}", "не удалось прочитать ввод с терминала: {cause}";
    unfinished_block() => "the input ended inside an unfinished block", "ввод закончился посреди незавершённого блока";
    result(values) => "result: {values}", "результат: {values}";
    too_large_to_draw(width, height) =>
        "the field, {width} by {height}, is too large to draw; :save writes it to a file",
        "поле {width} на {height} слишком велико для рисунка; команда :save запишет его в файл";

    no_command(name) => "there is no command `{name}`", "команды `{name}` нет";
    see_help() => ":help lists the commands", "список команд выводит :help";
    needs_argument(name, argument) => "write it as `{name} {argument}`", "эта команда пишется так: `{name} {argument}`";
    bad_size(size, most) =>
        "`{size}` is not a size: write the width and the height, 1 to {most}, as in 8x6",
        "`{size}` не размер: укажите ширину и высоту от 1 до {most}, например 8x6";
    solve_needs_input(part, example) =>
        "part {part} needs its input, as in `:solve {part} {example}`",
        "для части {part} нужен ввод, например `:solve {part} {example}`";
    saved(file) => "the field is saved in {file}", "поле записано в {file}";
    nothing_to_undo() => "there is no change of the field to undo", "отменять нечего: поле не менялось";
    scored_move(step, score) => "  {step} score {score}", "  {step} очков: {score}";
    move_count(count, part) => "legal moves: {count}, scored as in part {part}", "возможных ходов: {count}, очки как в части {part}";
    no_variables() => "there are no variables yet", "переменных пока нет";
    every_command() => "no part is chosen, so every command is unlocked", "часть не выбрана, доступны все команды";
    part_commands(part, commands) => "part {part}, with the commands {commands}", "часть {part}, доступны команды {commands}";
    dialect(name) => "language: {name}", "язык: {name}";

    commands_heading() => "Commands:", "Команды:";
    lab_heading() => "The field:", "Поле:";
    no_help(name) => "nothing is known about `{name}`", "про `{name}` ничего не известно";
    undescribed(name) =>
        "`{name}` is a built-in that does what it does in its own language",
        "`{name}` — встроенное имя; оно работает так же, как в своём языке";
    about_help() => "This list, or what a built-in does", "Этот список или справка по встроенной функции";
    about_field() => "Draw the field", "Нарисовать поле";
    about_new() => "Make a random field with no lines", "Создать случайное поле без готовых линий";
    about_load() => "Read the field from a file", "Прочитать поле из файла";
    about_save() => "Write the field to a file", "Записать поле в файл";
    about_run() => "Run a program here, and keep its functions and variables", "Выполнить программу и оставить её функции и переменные";
    about_solve() => "Show the right answer to part N, step by step", "Показать по шагам правильный ответ к части N";
    about_moves() => "List the legal moves, best first", "Перечислить возможные ходы, начиная с лучшего";
    about_undo() => "Take back the last change of the field", "Отменить последнее изменение поля";
    about_vars() => "List the variables", "Показать переменные";
    about_part() => "Lock the commands of later parts, or unlock all", "Закрыть команды следующих частей или открыть все";
    about_dialect() => "Show or change the language", "Показать или сменить язык";
    about_reset() => "Forget the variables and go back to the first field", "Забыть переменные и вернуть первое поле";
    about_quit() => "Leave; so does Ctrl-D", "Выйти; то же делает Ctrl-D";
}
