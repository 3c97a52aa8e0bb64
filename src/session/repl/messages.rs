messages! {
    greeting() =>
        "Type code, such as get(0, 0) or move(2, 4, up). :help lists the commands, and exit leaves.",
        "Вводите код, например get(0, 0) или move(2, 4, up). Список команд — :help, выход — exit.";
    unfinished_block() => "an unfinished block cannot be run", "незавершённый блок выполнить нельзя";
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
    as_in_language(language) => "A built-in of {language}; it works as it does there.",
        "Встроенное имя языка {language}; работает так же, как там.";
    as_in_its_language() => "A built-in; it works as in the language that it comes from.",
        "Встроенное имя; работает так же, как в своём языке.";
    own_name(name, value) => "`{name}` is your own name: {value}", "`{name}` — ваше имя: {value}";
    keyword(name) =>
        "`{name}` is a word of the language itself, as in `if x > 0:`, `for x from 0 to 4:` or `function f(x):`",
        "`{name}` — слово самого языка, как в записях `если x > 0:`, `для x от 0 до 4:` или `функция f(x):`";
    create_usage() => "create(name, size, kind)", "create(имя, размер, вид)";
    about_create() =>
        "Makes an array, list, stack, queue, dict, set or matrix, as in create(board, 2, 3, matrix).",
        "Создаёт array, list, stack, queue, dict, set или matrix, например create(board, 2, 3, matrix).";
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
    about_quit() => "Leave; so do exit and Ctrl-D", "Выйти; то же делают exit и Ctrl-D";
}
