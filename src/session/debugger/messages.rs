messages! {
    greeting(file, dialect) => "Debugging {file} as {dialect}. `step` runs a line, and `help` lists the commands.",
        "Отладка {file}, язык — {dialect}. `step` выполнит строку, `help` покажет все команды.";
    input(input) => "input: {input}", "ввод: {input}";
    place(step, line, function) => "step {step}, before line {line}, in {function}", "шаг {step}, перед строкой {line}, {function}";
    at_breakpoint(line) => "breakpoint at line {line}", "точка останова в строке {line}";
    cell_changed(x, y, old, new, line) => "cell ({x}, {y}) changed from {old} to {new} in line {line}",
        "клетка ({x}, {y}) изменилась в строке {line}: было {old}, стало {new}";
    interrupted() => "stopped by Ctrl-C", "остановлено по Ctrl-C";
    result(values) => "result: {values}", "результат: {values}";
    verdict(verdict) => "verdict: {verdict}", "итог: {verdict}";
    wrong_verdict(verdict, expected) => "verdict: {verdict}; expected: {expected}", "итог: {verdict}; должно быть: {expected}";
    ended(advice) => "the program has ended; {advice}", "программа завершилась; {advice}";
    failed(line) => "stopped at the error in line {line}; `vars` and `print` show how things stood, and `back` goes back",
        "остановка на ошибке в строке {line}; `vars` и `print` покажут значения, `back` вернёт назад";
    after_the_end() => "`back` goes back, `restart` starts again, and `quit` leaves",
        "`back` вернёт назад, `restart` начнёт заново, `quit` — выход";
    already_ended() => "the program has ended", "программа уже завершилась";
    at_the_start() => "this is the first step, so there is no way back", "это первый шаг, назад идти некуда";
    call(function, line) => "{function}, line {line}", "{function}, строка {line}";
    more_calls(count) => "more calls: {count}", "ещё вызовов: {count}";
    no_variables() => "no variable has a value yet", "пока ни у одной переменной нет значения";
    breakpoints(lines) => "breakpoints at lines: {lines}", "точки останова в строках: {lines}";
    no_breakpoints() => "no breakpoints", "точек останова нет";
    watches(cells) => "watched cells: {cells}", "клетки под наблюдением: {cells}";
    no_watches() => "no watched cells", "клеток под наблюдением нет";
    too_large_to_draw(width, height) => "the field, {width} by {height}, is too large to draw; `print get(x, y)` shows a cell",
        "поле {width} на {height} слишком велико для рисунка; клетку покажет `print get(x, y)`";

    no_command(name) => "the debugger has no command `{name}`", "в отладчике нет команды `{name}`";
    see_help() => "`help` lists the commands, and `print` shows a value", "`help` покажет команды, а `print` — значение";
    not_a_count(text) => "`{text}` is not a number of steps; give a whole number from 1", "`{text}` — не число шагов; нужно целое число от 1";
    not_a_line(text, last) => "`{text}` is not a line of this program; they go from 1 to {last}",
        "в программе нет строки `{text}`; строки идут от 1 до {last}";
    nothing_runs(line) => "there is nothing to run in line {line} or after it", "ни в строке {line}, ни после неё нечего выполнять";
    no_breakpoint(line) => "there is no breakpoint at line {line}", "в строке {line} нет точки останова";
    not_a_cell(text) => "`{text}` is not a cell; give x and y, such as `0 4`", "`{text}` — не клетка; укажите x и y, например `0 4`";
    print_what() => "say what to print, such as `print get(0, 0)`", "укажите, что вывести, например `print get(0, 0)`";
    not_an_expression(text, dialect) => "`{text}` is not an expression in {dialect}", "`{text}` не читается как выражение; язык — {dialect}";
    cannot_assign() => "`print` shows values and cannot change them; to compare, use `==`",
        "`print` показывает значения, но не меняет их; для сравнения пишите `==`";
    expression_stops() => "the expression calls `stop`, so it has no value", "выражение вызывает `stop`, поэтому значения у него нет";

    about_step() => "Run a line, going into the functions that it calls", "Выполнить строку, заходя в функции";
    about_next() => "Run a line with all its calls", "Выполнить строку вместе со всеми её вызовами";
    about_out() => "Run until this function returns", "Выполнять до выхода из этой функции";
    about_continue() => "Run to a breakpoint, a change of a watched cell, or the end",
        "Выполнять до точки останова, изменения клетки или конца";
    about_back() => "Go one step back, or N", "Вернуться на шаг или на N шагов назад";
    about_restart() => "Go back to the first step", "Вернуться к первому шагу";
    about_break() => "Stop before a line, or in a named function", "Останавливаться перед строкой или в названной функции";
    about_delete() => "Remove a breakpoint, or all of them", "Убрать точку останова или все сразу";
    about_watch() => "Stop when a cell changes", "Останавливаться, когда клетка изменится";
    about_unwatch() => "Stop watching a cell, or all of them", "Снять наблюдение с клетки или со всех";
    about_print() => "Show a value, such as `get(x, y + 1)`; the run stays as it was",
        "Показать значение, например `get(x, y + 1)`; на программу это не влияет";
    about_vars() => "Show the variables", "Показать переменные";
    about_stack() => "Show the calls in progress", "Показать цепочку вызовов";
    about_field() => "Draw the field", "Нарисовать поле";
    about_list() => "Show the program around a line", "Показать программу вокруг строки";
    about_help() => "Show this list", "Показать этот список";
    about_quit() => "Leave", "Выйти";
    about_keys() => "Enter repeats the latest move, and Ctrl-C stops a running program.",
        "Enter повторяет последнее движение, Ctrl-C останавливает работающую программу.";
}
