//! `--help` in Russian. The English is in the doc comments of each command's arguments.

use clap::{Arg, Command};

use crate::base::diagnostic::Lang;

const COMMANDS: &[(&str, &str)] = &[
    ("task check", "Запустить решение и примеры работ на тестах задачи"),
    ("sharik", "Интерпретатор и проверяющая система для школьных алгоритмов на любом школьном языке"),
    ("run", "Запустить программу; с --part ещё и проверить её ответ"),
    ("solve", "Показать правильный ответ для поля"),
    ("check", "Найти описки, ошибки и ловушки в программах, не запуская их"),
    ("gen", "Записать тесты с ответами в папку"),
    ("grade", "Оценить один файл, папку ученика или весь класс"),
    ("task", "Создать, проверить или раздать свою задачу"),
    ("new", "Записать небольшую работающую задачу, чтобы переделать её в свою"),
    ("share", "Записать копию для учеников: условие и открытые тесты, без скрытого"),
    ("repl", "Пробовать команды по одной и видеть поле"),
    ("debug", "Выполнить программу по шагам, вперёд и назад"),
    ("play", "Играть во встроенную или свою игру"),
    ("arena", "Провести турнир ботов «Битва за золото»"),
    ("completions", "Напечатать скрипт автодополнения команд и флагов для оболочки"),
    ("help", "Показать справку по команде"),
];

/// A command, or `*` for any; then a long flag, or the name of a positional argument. The first match wins.
const ARGUMENTS: &[(&str, &str, &str)] = &[
    ("solve", "part", "Часть, от 1 до 5"),
    ("solve", "explain", "Нарисовать ход и каждую волну после него"),
    ("gen", "out", "Папка, в которую записать `partN/ИМЯ.in` и `ИМЯ.ans`"),
    ("gen", "part", "Только эта часть, от 1 до 5"),
    ("gen", "seed", "Число, от которого зависят случайные тесты"),
    ("grade", "paths", "Программы или отчёты, папки учеников, папки и архивы с целым классом"),
    ("grade", "part", "Оценить только эту часть, от 1 до 5"),
    ("grade", "tests", "Проверять на своих тестах: папка с partN/ИМЯ.in и ИМЯ.ans"),
    ("grade", "config", "Файл TOML: веса, порог, трактовки, ограничения, seed, синонимы и шкала отметок"),
    ("grade", "seed", "Число, от которого зависят случайные тесты; по умолчанию 1"),
    ("grade", "feedback", "Напечатать перед таблицей разбор для каждого ученика"),
    ("grade", "csv", "Записать баллы в CSV"),
    ("grade", "csv-style", "Для какого Excel нужен CSV; `ru` — с «;» и десятичной запятой. По умолчанию как --lang"),
    ("grade", "decisions", "Файл TOML с вашими решениями: баллы, комментарии и то, чей какой файл"),
    ("grade", "roster", "Список класса, по ученику на строке: задаёт имена и порядок и показывает, кто ничего не сдал"),
    ("grade", "plan", "Показать, чей какой файл, к какой части он отнесён и почему, ничего не запуская"),
    ("grade", "worksheet", "Ведомость для оценивания вне сайта, скачанная из Moodle"),
    ("grade", "worksheet-out", "Записать эту ведомость с проставленными оценками и отзывами"),
    ("grade", "html", "Записать обзор класса и страницу для каждого ученика"),
    ("grade", "junit", "Записать результаты в JUnit XML"),
    ("grade", "gradescope", "Записать results.json для Gradescope; для класса — папку с файлом на каждого"),
    ("run", "replay", "Записать страницу, на которой работу программы можно просмотреть по шагам"),
    ("run", "test", "Запустить только этот тест задачи"),
    ("run", "task", "Проверить программу на своей задаче вместо лабораторной «Три в ряд»"),
    ("grade", "task", "Оценивать по своей задаче вместо лабораторной «Три в ряд»: папка или zip-архив"),
    ("new", "out", "Новая папка"),
    ("share", "out", "Новая папка"),
    ("*", "task", "Задача: папка или zip-архив с ней"),
    ("repl", "part", "Часть, от 1 до 5: открыть только её команды"),
    ("repl", "dialect", "Язык, на котором вы будете писать"),
    ("debug", "part", "Часть, от 1 до 5: открыть только её команды и проверить ответ"),
    ("run", "part", "Часть, от 1 до 5: открыть только её команды и проверить ответ"),
    ("grade", "roster", "Список класса, по ученику на строке: задаёт имена и порядок и показывает, кто ничего не сдал"),
    ("grade", "plan", "Показать, чей какой файл, к какой части он отнесён и почему, ничего не запуская"),
    ("check", "files", "Программы, которые нужно проверить, или папки с ними"),
    ("check", "fix", "Напечатать программу с исправленными описками; сам файл не меняется"),
    ("play", "game", "Название встроенной игры или файл с вашей"),
    ("play", "options", "Настройки игры"),
    ("play", "source", "Напечатать программу игры вместо того, чтобы играть"),
    ("play", "headless", "Работать без терминала и напечатать последний кадр"),
    ("play", "ticks", "Сколько кадров выполнить после первого"),
    ("play", "keys", "Сценарий: какие клавиши нажимать на каждом такте"),
    ("play", "max-steps", "Наибольшее число шагов на один кадр"),
    ("arena", "bots", "Файлы ботов, папки с ними или имена встроенных; без них играют встроенные боты"),
    ("arena", "bundled", "Добавить всех встроенных ботов"),
    ("arena", "rounds", "Число раундов"),
    ("arena", "max-steps", "Сколько шагов бот может сделать за один ход"),
    ("arena", "csv", "Записать таблицу результатов в CSV"),
    ("arena", "html", "Записать страницу с таблицей и графиками богатства и здоровья за один раунд"),
    ("arena", "log", "Показать ходы одного бота в одном раунде"),
    ("arena", "log-level", "Что показывать: только ходы или ещё здоровье, золото и уровни"),
    ("arena", "show-round", "Раунд, который показывают журнал и графики"),
    ("completions", "shell", "Оболочка, для которой нужен скрипт"),
    ("*", "program", "Файл с программой"),
    ("*", "seed", "Число, от которого зависит всё случайное: с ним запуск можно повторить"),
    ("*", "max-steps", "Наибольшее число шагов программы"),
    ("*", "config", "Файл настроек учителя в формате TOML"),
    ("*", "field", "Файл с полем: ряды цифр, начиная с верхнего"),
    ("*", "rows", "Само поле вместо файла, например 112/231"),
    ("*", "input", "Ход в части 1, например \"0 4 up\", или клетка в части 2"),
    ("*", "dialect", "Язык программы, если не нужно определять его автоматически"),
    (
        "*",
        "encoding",
        "Кодировка файлов, если не нужно определять её автоматически: utf-8, utf-16, windows-1251, cp866",
    ),
    ("*", "json", "Напечатать результат в формате JSON"),
    ("*", "jobs", "Число потоков; по умолчанию по одному на ядро"),
    ("*", "reading", "Закрепить трактовку условия: pop=chain|cross, score=largest|total, into-empty=swap|never|fall"),
    ("*", "lang", "Язык сообщений; по умолчанию язык системы"),
    ("*", "help", "Показать справку"),
    ("*", "version", "Показать версию"),
];

pub fn in_language(mut command: Command, lang: Lang) -> Command {
    if lang == Lang::En {
        return command;
    }
    // Building adds `--help` and copies the global flags, which need translating too.
    command.build();
    translate(command)
}

fn translate(mut command: Command) -> Command {
    let name = command.get_name().to_owned();
    let full_name = command.get_bin_name().unwrap_or_default().trim_start_matches("sharik ");
    let about = |name: &str| COMMANDS.iter().find(|(command, _)| *command == name).map(|(_, about)| *about);
    let about = about(full_name).or(about(&name)).unwrap_or_default();
    let usage = command.render_usage().to_string();
    let usage = usage.trim_start_matches("Usage: ").replace("[OPTIONS]", "[ФЛАГИ]").replace("COMMAND", "КОМАНДА");
    let heading = *command.get_styles().get_usage();
    command
        .about(about)
        .long_about(None)
        .after_help(None)
        .after_long_help(None)
        .override_usage(usage)
        .help_template(format!("{{about}}\n\n{heading}Использование:{heading:#} {{usage}}\n\n{{all-args}}"))
        .subcommand_help_heading("Команды")
        .mut_args(|argument| translate_argument(&name, argument))
        .mut_subcommands(translate)
}

fn russian_help(command: &str, argument: &Arg) -> Option<&'static str> {
    let name = argument.get_long().unwrap_or(argument.get_id().as_str());
    ARGUMENTS.iter().find(|row| (row.0 == command || row.0 == "*") && row.1 == name).map(|row| row.2)
}

fn translate_argument(command: &str, argument: Arg) -> Arg {
    let heading = if argument.is_positional() { "Аргументы" } else { "Флаги" };
    let Some(mut help) = russian_help(command, &argument).map(str::to_owned) else {
        return argument.help_heading(heading);
    };
    if !argument.get_action().takes_values() {
        return argument.help(help).long_help(None).help_heading(heading);
    }
    let values: Vec<_> = argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    if !values.is_empty() {
        help += &format!(" [значения: {}]", values.join(", "));
    }
    if let Some(default) = argument.get_default_values().first() {
        help += &format!(" [по умолчанию: {}]", default.to_string_lossy());
    }
    argument.help(help).long_help(None).help_heading(heading).hide_possible_values(true).hide_default_value(true)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_and_argument_has_help_in_both_languages() {
        let root = super::super::Arguments::command();
        let mut missing = Vec::new();
        for command in root.get_subcommands().chain([&root]) {
            let name = command.get_name();
            if command.get_about().is_none() || COMMANDS.iter().all(|(known, _)| *known != name) {
                missing.push(name.to_owned());
            }
            for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
                if argument.get_help().is_none() || russian_help(name, argument).is_none() {
                    missing.push(format!("{name} {argument}", argument = argument.get_id()));
                }
            }
        }
        assert!(missing.is_empty(), "add a doc comment, and a row in src/cli/help.rs, for: {missing:?}");
    }
}
